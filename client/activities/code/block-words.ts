import { msg, str } from '@lit/localize';
import type { Ending } from '../../../shared/activities/code/driver.ts';
import type { Way, Test, Statement } from '../../../shared/activities/code/program.ts';

/** A way to move or to look, as a block names it. */
export function wayName(way: Way): string {
  return {
    north: msg('north'),
    south: msg('south'),
    west: msg('west'),
    east: msg('east'),
    ahead: msg('ahead'),
    left: msg('to the left'),
    right: msg('to the right'),
  }[way];
}

/** A test, as a block names it. */
export function testName(test: Test): string {
  switch (test.is) {
    case 'free':
      return msg(str`free ${wayName(test.direction)}`);
    case 'safe':
      return msg(str`safe ${wayName(test.direction)}`);
    case 'beside':
      return test.thing === 'tree' ? msg('beside a tree') : msg('beside a jewel');
    case 'jewels-left':
      return msg('jewels are left');
    case 'energy-below':
      return msg(str`energy below ${test.amount}`);
    case 'not':
      return msg(str`not ${testName(test.test)}`);
  }
}

/** A number of repetitions. */
export function timesName(times: number): string {
  return msg(str`${times} times`);
}

/** The word with which a block, or its second part, begins. */
export function keyword(kind: Statement['do'] | 'else'): string {
  return {
    move: msg('move'),
    use: msg('use'),
    forward: msg('forward'),
    turn: msg('turn'),
    repeat: msg('repeat'),
    while: msg('while'),
    if: msg('if'),
    else: msg('else'),
  }[kind];
}

function argumentOf(statement: Statement): string {
  if ('test' in statement) return testName(statement.test);
  if ('times' in statement) return timesName(statement.times);
  if ('side' in statement) return wayName(statement.side);
  return 'direction' in statement ? wayName(statement.direction) : '';
}

/** All that is written on a block. */
export function blockName(statement: Statement): string {
  return `${keyword(statement.do)} ${argumentOf(statement)}`.trim();
}

/** Why a run has ended as it has, naming the block at which it did. */
export function endingText(ending: Ending, last: Statement | undefined): string {
  const block = last ? blockName(last) : '';
  return {
    won: msg('Every jewel!'),
    occupied: msg(str`“${block}” failed: something is in the way.`),
    'out-of-bounds': msg(str`“${block}” failed: the map ends there.`),
    'out-of-energy': msg(str`“${block}” took the last of the energy.`),
    'too-long': msg(str`It ran too long, and was stopped at “${block}”. Does a loop never end?`),
    unfinished: last
      ? msg(str`The program ended after “${block}”, and a jewel is left.`)
      : msg('Drag blocks under the yellow one first.'),
  }[ending];
}

/** The colour of each kind of block. White letters can be read on all of them. */
export const BLOCK_COLOURS: Readonly<Record<Statement['do'], string>> = {
  move: '#1769c2',
  forward: '#1769c2',
  turn: '#0b7a85',
  use: '#b8326b',
  repeat: '#1f7d36',
  while: '#1f7d36',
  if: '#7a45c2',
};
