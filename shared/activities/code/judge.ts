import { jewelsTerminal } from '../../games/jewels/terminal.ts';
import { Refusal } from '../../refusal.ts';
import { Driver, playRoute, type Ending } from './driver.ts';
import { runProgram } from './interpreter.ts';
import { finaleMaps, newFinaleMap, roundMaps, type DrawnMap, type MapSource } from './maps.ts';
import type { CodeFinale } from './model.ts';
import type { Program } from './program.ts';
import type { Failure } from './solution.ts';

/** A robot that wanders further than this is not followed to its end in a finale. */
const LONGEST_ROUTE = 200;

/** All that a verdict depends on. */
export interface Submission {
  readonly challenge: MapSource;
  readonly program: Program;
  readonly roundSeed: number;
}

function failureOn({ seed, map }: DrawnMap, ending: Exclude<Ending, 'won'>): Failure {
  return { ending, seed, map: jewelsTerminal.text(map) };
}

/** The first of the round's maps on which a program fails, or `null` if it clears them all. */
export function judge({ challenge, program, roundSeed }: Submission): Failure | null {
  for (const drawn of roundMaps(challenge, roundSeed)) {
    const ending = runProgram(program, drawn.map);
    if (ending !== 'won') return failureOn(drawn, ending);
  }
  return null;
}

/** The same for the routes of a program that has run elsewhere. One that has cleared a teacher's shown maps has yet to be told the hidden ones. */
export function judgeRoutes(
  challenge: MapSource,
  roundSeed: number,
  routes: readonly string[],
): Failure | null | 'needs-hidden' {
  const maps = roundMaps(challenge, roundSeed);
  for (const [place, drawn] of maps.entries()) {
    const route = routes[place];
    if (route === undefined && typeof challenge !== 'string' && place === challenge.maps.length)
      return 'needs-hidden';
    if (route === undefined)
      throw new Refusal(
        'bad-command',
        `routes: the round has ${maps.length} maps, and these clear the first ${place}. Send the next too.`,
      );
    const { ending = 'unfinished' } = playRoute(route, drawn.map);
    if (ending !== 'won') return failureOn(drawn, ending);
  }
  return null;
}

/** Everyone's blocks for one challenge, or the routes that their Python takes on the finale's maps, by seat. */
export interface Entries {
  readonly challenge: MapSource;
  readonly programs: readonly (readonly [seat: string, program: Program])[];
  readonly routes?: readonly (readonly [seat: string, routes: readonly string[]])[];
  readonly roundSeed: number;
  /** The seed of the map that is on show, which makes way for another. */
  readonly lastSeed?: number | undefined;
}

/** Runs all programs on one map. The quickest winners come first. */
export function runFinale(
  { challenge, programs, routes = [], roundSeed, lastSeed }: Entries,
  randomSeed: number,
): Omit<CodeFinale, 'challenge'> {
  const maps =
    routes.length > 0 || typeof challenge !== 'string'
      ? finaleMaps(challenge)
      : [newFinaleMap(challenge, roundSeed, randomSeed)];
  const place = (maps.findIndex(({ seed }) => seed === lastSeed) + 1) % maps.length;
  const drawn = maps[place];
  if (!drawn) throw new Error('A challenge has no maps.');
  const drivers = [
    ...programs.map(([seat, program]) => {
      const driver = new Driver(drawn.map);
      runProgram(program, drawn.map, undefined, driver);
      return { seat, driver };
    }),
    ...routes.map(([seat, each]) => ({ seat, driver: playRoute(each[place] ?? '', drawn.map) })),
  ];
  const runs = drivers.map(({ seat, driver: { route, ending } }) => {
    const wasRefused = ending === 'occupied' || ending === 'out-of-bounds';
    return {
      seat,
      route: (wasRefused ? route.slice(0, -1) : route).slice(0, LONGEST_ROUTE),
      wins: ending === 'won',
    };
  });
  runs.sort((a, b) => Number(b.wins) - Number(a.wins) || (a.wins ? a.route.length - b.route.length : 0));
  return { seed: drawn.seed, runs };
}
