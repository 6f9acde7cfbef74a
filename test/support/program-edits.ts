import { builtIn } from '../../shared/activities/code/built-in.ts';
import { FORWARD, go, loop, repeat, USE, when } from './code.ts';

const ACTIONS = {
  move: [go('east'), go('south')],
  use: [USE],
  forward: [FORWARD],
  turn: ['left', 'right'].map((side) => ({ do: 'turn', side })),
};
const COUNTS = [2, 3, 4, 5, 6, 7, 8, 9, 10];

/** Every program that is one slip away from the given one, with the actions and the tests that a challenge offers. */
export function editsOf(challenge: string, program: any[]): any[][] {
  const { blocks, tests } = builtIn(challenge);
  const actions = blocks.flatMap((kind) => ACTIONS[kind] ?? []);

  /** What may stand in the place of one statement. */
  const replacements = (statement): any[][] => {
    const { body, otherwise, test } = statement;
    const wrapped = tests.flatMap((each) => [[when(each, [statement])], [loop(each, statement)]]);
    const common = [[], [statement, statement], ...actions.map((action) => [action]), ...wrapped];
    if (!body) return common;
    const variants = [
      ...(test ? tests.map((each) => ({ ...statement, test: each })) : []),
      ...(test ? [loop(test, ...body), when(test, body)] : []),
      ...COUNTS.map((count) => repeat(count, ...body)),
      ...edits(body).map((edited) => ({ ...statement, body: edited })),
      ...(otherwise ? edits(otherwise).map((edited) => ({ ...statement, otherwise: edited })) : []),
    ];
    return [...common, body, ...variants.map((variant) => [variant])];
  };

  const edits = (stack: any[]): any[][] => [
    ...actions.map((action) => [...stack, action]),
    ...stack.flatMap((statement, at) => [
      ...actions.map((action) => stack.toSpliced(at, 0, action)),
      ...replacements(statement).map((others) => stack.toSpliced(at, 1, ...others)),
      ...(at > 0 ? [stack.toSpliced(at - 1, 2, statement, stack[at - 1])] : []),
    ]),
  ];

  return edits(program);
}
