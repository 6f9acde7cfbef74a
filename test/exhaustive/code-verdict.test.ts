import { createHash } from 'node:crypto';
import { beforeAll, describe, expect, test } from 'vitest';
import { runProgram } from '../../shared/activities/code/interpreter.ts';
import { judge, runFinale } from '../../shared/activities/code/judge.ts';
import { drawMap, KEPT_SETS, roundMaps, shownMaps } from '../../shared/activities/code/maps.ts';
import { BLOCK_CHALLENGES, builtIn } from '../../shared/activities/code/built-in.ts';
import { NEARLY_RIGHT, SOLUTIONS } from '../support/code.ts';
import { extent } from '../support/extent.ts';
import { editsOf } from '../support/program-edits.ts';
import { times } from '../support/scope.ts';

const SEEDS = times(200, Number);
/** A round has 53 maps to draw and to run on. */
const ROUND_SEEDS = SEEDS.slice(0, extent({ usual: 20, long: 200 }));
const ON_ONE_MAP = ['first-steps', 'staircase', 'lap'];

const mapsOf = (challenge, seeds: readonly number[]) => seeds.map((seed) => drawMap(challenge, seed));
const clears = (program) => (drawn) => runProgram(program, drawn.map) === 'won';
const pictureOf = ({ map }) => JSON.stringify(map.items);

test('a seed draws the map that stored work and finales mean by it', () => {
  const maps = BLOCK_CHALLENGES.map((challenge) =>
    mapsOf(challenge, SEEDS).map(({ map }) => [map.size, map.items, map.robot, map.energy]),
  );
  expect(createHash('sha256').update(JSON.stringify(maps)).digest('hex')).toBe(
    '40831cfd2d91abe188329032c09b940ff94b8f1a1d99e354da9e2c943d3924db',
  );
});

test('a round has the same maps when they are drawn again, after many other rounds', () => {
  const first = roundMaps('maze', -1);
  for (const seed of times(KEPT_SETS, Number)) roundMaps('first-steps', seed);
  const again = roundMaps('maze', -1);
  expect(again).not.toBe(first);
  expect(again).toEqual(first);
});

describe.for(BLOCK_CHALLENGES)('a round of %s', (challenge) => {
  const programs = [SOLUTIONS[challenge], ...Object.values(NEARLY_RIGHT[challenge] ?? {})];
  /** The programs that pass, by seed. All are judged together, so that each round's maps are drawn once. */
  let passing: unknown[][];
  beforeAll(() => {
    passing = ROUND_SEEDS.map((roundSeed) =>
      programs.filter((program) => !judge({ challenge, program, roundSeed })),
    );
  });
  const seedsThatPass = (program) => ROUND_SEEDS.filter((seed) => passing[seed].includes(program));

  test(`passes the reference solution on ${ROUND_SEEDS.length} seeds`, () => {
    expect(seedsThatPass(SOLUTIONS[challenge])).toEqual(ROUND_SEEDS);
  });

  test('has the shown maps first, and then 50 different ones where the family has them', () => {
    for (const seed of SEEDS.slice(-20)) {
      const maps = roundMaps(challenge, seed);
      expect(maps.slice(0, 3)).toEqual(shownMaps(challenge, seed));
      expect(new Set(maps.map(pictureOf)).size).toBe(challenge === 'corridor' ? 10 : 53);
    }
  });

  test.skipIf(challenge === 'corridor')('gives none of its maps away in a finale', () => {
    const pictures = roundMaps(challenge, 1).map(pictureOf);
    for (const randomSeed of SEEDS.slice(-20)) {
      const { seed } = runFinale({ challenge, programs: [], roundSeed: 1 }, randomSeed);
      expect(pictures).not.toContain(pictureOf(drawMap(challenge, seed)));
    }
  });

  if (ON_ONE_MAP.includes(challenge)) return;

  describe.for(Object.keys(NEARLY_RIGHT[challenge]))('with a program that %s', (mistake) => {
    const program = NEARLY_RIGHT[challenge][mistake];

    test('would pass it on most maps of the family', () => {
      expect(mapsOf(challenge, SEEDS).filter(clears(program)).length).toBeGreaterThan(SEEDS.length / 2);
    });

    test(`fails it on ${ROUND_SEEDS.length} seeds`, () => {
      expect(seedsThatPass(program)).toEqual([]);
    });
  });

  test('catches on a hard map every slip from a right or nearly right program that any of 200 maps catches', () => {
    const [hard, others] = [mapsOf(challenge, builtIn(challenge).hardMaps), mapsOf(challenge, SEEDS)];
    const missingSeeds = programs
      .flatMap((program) => editsOf(challenge, program))
      .filter((program) => hard.every(clears(program)))
      .flatMap((program) => others.find((drawn) => !clears(program)(drawn))?.seed ?? []);
    expect([...new Set(missingSeeds)]).toEqual([]);
  });
});

test.for([
  ['corridor', 10, ({ kind }) => kind === 'red'],
  ['corner', 30, ({ kind }) => kind !== 'water' && kind !== 'tree'],
  ['recharge', 24, ({ kind }) => kind === 'tree'],
] as const)('the hard maps of %s are all its %i layouts', ([challenge, count, matters]) => {
  // In Recharge, a tree is as good on one side of the way as on the other.
  const placeOf = ({ row, col }) => (challenge === 'recharge' ? col : `${row}/${col}`);
  const layoutsOf = (seeds) =>
    new Set(
      mapsOf(challenge, seeds).map(({ map }) =>
        map.items
          .filter(matters)
          .toSorted((a, b) => a.col - b.col)
          .map(placeOf)
          .join(),
      ),
    );
  expect(layoutsOf(builtIn(challenge).hardMaps).size).toBe(count);
  expect(layoutsOf(builtIn(challenge).hardMaps)).toEqual(layoutsOf(times(1000, Number)));
});
