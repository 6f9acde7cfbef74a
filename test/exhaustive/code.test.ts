import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { runProgram } from '../../shared/activities/code/interpreter.ts';
import { judge } from '../../shared/activities/code/judge.ts';
import { drawMap } from '../../shared/activities/code/maps.ts';
import { BLOCK_CHALLENGES, builtIn } from '../../shared/activities/code/built-in.ts';
import { countBlocks, PROGRAM_LIMITS, statementsOf } from '../../shared/activities/code/program.ts';
import { DIRECTIONS } from '../../shared/games/jewels/state.ts';
import { applyToBoard } from '../../shared/games/models.ts';
import { decideMove } from '../../shared/games/registry.ts';
import { move } from '../support/api.ts';
import { go, JEWELS_LEFT, SOLUTIONS, USE } from '../support/code.ts';
import { times } from '../support/scope.ts';

/** The commands that a program gives the robot on a map. */
function commandsOf(program, map) {
  const commands = [];
  let energy = map.energy;
  runProgram(program, map, (step) => {
    if (step.moved) commands.push(move(step.moved));
    else if (step.taken.length > 0 || step.energy > energy) commands.push({ type: 'use' });
    energy = step.energy;
  });
  return commands;
}

const ON_ONE_MAP = ['first-steps', 'staircase', 'lap'];

describe.for(BLOCK_CHALLENGES)('the challenge %s', (name) => {
  const solution = SOLUTIONS[name];

  test("is won on 200 seeds by its reference solution, through the game's own rules", () => {
    const lost = times(200, Number).filter((seed) => {
      const { map } = drawMap(name, seed);
      const end = commandsOf(solution, map).reduce(
        (board, command) => applyToBoard(board, decideMove(board, command, { author: 'me' })),
        map,
      );
      return end.status !== 'won';
    });
    expect(lost).toEqual([]);
  });

  test('offers the blocks of that solution, which makes par', () => {
    const { blocks, tests, par } = builtIn(name);
    expect(countBlocks(solution)).toBe(par);
    expect(blocks).toEqual(expect.arrayContaining(statementsOf(solution).map((statement) => statement.do)));
    expect(tests).toEqual(
      expect.arrayContaining(statementsOf(solution).flatMap((statement: any) => statement.test ?? [])),
    );
  });

  test.skipIf(ON_ONE_MAP.includes(name))('is not solved by the route of any one map', () => {
    for (const seed of times(20, Number)) {
      const route = commandsOf(solution, drawMap(name, seed).map).map(({ type, direction }) =>
        type === 'use' ? USE : go(direction),
      );
      expect(runProgram(route, drawMap(name, seed).map)).toBe('won');
      expect(judge({ challenge: name, program: route, roundSeed: seed })).not.toBeNull();
    }
  });
});

test('any program ends within the limit of steps, and never throws', () => {
  const record = (fields) => fc.record(fields, { noNullPrototype: true });
  const { program } = fc.letrec<any>((tie) => ({
    test: fc.oneof(
      record({
        is: fc.constantFrom('free', 'safe'),
        direction: fc.constantFrom(...DIRECTIONS, 'ahead', 'left', 'right'),
      }),
      fc.constantFrom(JEWELS_LEFT, { is: 'beside', thing: 'tree' }, { is: 'beside', thing: 'jewel' }),
      record({ is: fc.constant('energy-below'), amount: fc.integer() }),
      record({ is: fc.constant('not'), test: tie('test') }),
    ),
    program: fc.array(tie('statement'), { maxLength: 3 }),
    statement: fc.oneof(
      { maxDepth: 4 },
      fc.constantFrom(
        ...DIRECTIONS.map(go),
        USE,
        { do: 'forward' },
        { do: 'turn', side: 'left' },
        { do: 'turn', side: 'right' },
      ),
      record({ do: fc.constant('repeat'), times: fc.oneof(fc.nat(4), fc.nat()), body: tie('program') }),
      record({ do: fc.constant('while'), test: tie('test'), body: tie('program') }),
      record({ do: fc.constant('if'), test: tie('test'), body: tie('program'), otherwise: tie('program') }),
    ),
  }));
  const endings = new Set();
  fc.assert(
    fc.property(program, fc.constantFrom(...BLOCK_CHALLENGES), fc.nat(), (drawn: any, name, seed) => {
      let steps = 0;
      endings.add(runProgram(drawn, drawMap(name, seed).map, () => steps++));
      expect(steps).toBeLessThanOrEqual(PROGRAM_LIMITS.steps);
    }),
    { seed: 1, numRuns: 2000 },
  );
  expect([...endings]).toEqual(
    expect.arrayContaining(['too-long', 'occupied', 'out-of-bounds', 'unfinished']),
  );
});
