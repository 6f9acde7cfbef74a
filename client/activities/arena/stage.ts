import { msg, str } from '@lit/localize';
import type { ArenaRound } from '../../../shared/activities/arena/model.ts';
import type { Arena, Rival } from '../../../shared/games/arena/state.ts';
import { sameCell, type Cell } from '../../../shared/grid.ts';
import { halo } from '../../board/overlays.ts';
import { BRIGHT } from '../../board/painting.ts';
import type { Figure, Overlay, Painter } from '../../board/scene.ts';
import { reducedMotion } from '../../browser/measure.ts';
import { arenaAppearance } from '../../games/arena/appearance.ts';
import type { StageContent } from '../../games/game-view.ts';
import { ROBOT_SPRITES } from '../../games/jewels/appearance.ts';
import type { Session } from '../../session/session.ts';
import { driverOf } from './driver.ts';
import { ownerOf, PROGRAM_MARK, ranking, shortName, withoutRemoved } from './names.ts';
import { ownHalo, plate, pointers, pop, POP_MS } from './painters.ts';

/** One's own robot arrives sooner than the others, so that a key feels answered. */
const GLIDE_MS = { own: 110, others: 230 };
/** A robot that has come further than this has been put there. */
const LONGEST_GLIDE = 4;
/** With more robots than this, only the leaders are named. */
const MOST_NAMED = 40;
const LEADERS = 5;
/** A jewel that is nearer needs no pointer. */
const IN_SIGHT = 3;
const POINTER_COLOURS = { red: '#e5484d', green: '#12a594', blue: '#3e63dd', tree: '#7a4b21' };
/** With less energy, a robot is shown the way to a tree. */
export const LOW_ENERGY = 7;

/** A robot, and its latest glide. A function in its place would keep every earlier picture alive. */
interface Seen {
  readonly robot: Rival;
  readonly from: Cell;
  readonly since: number;
  readonly ms: number;
}

function distance(a: Cell, b: Cell): number {
  return Math.abs(a.row - b.row) + Math.abs(a.col - b.col);
}

function placeAt({ robot: to, from, since, ms }: Seen, now: number): Cell {
  const left = Math.max(0, Math.min(1, 1 - (now - since) / ms));
  return { row: to.row + (from.row - to.row) * left, col: to.col + (from.col - to.col) * left };
}

/** The way to the nearest jewel of each kind, or when energy is low to the nearest tree. */
function hintFor({ items }: Arena, robot: Rival): Painter {
  const isLow = robot.energy < LOW_ENERGY;
  const ways = Object.entries(POINTER_COLOURS).flatMap(([kind, colour]) => {
    const [nearest] = items
      .filter((item) => item.kind === kind)
      .sort((a, b) => distance(a, robot) - distance(b, robot));
    if (!nearest || isLow !== (kind === 'tree') || distance(nearest, robot) <= (isLow ? 1 : IN_SIGHT))
      return [];
    return [[{ row: nearest.row - robot.row, col: nearest.col - robot.col }, colour] as const];
  });
  return pointers(robot.energy > 0 ? ways : []);
}

/** One page's picture of an arena. It remembers where the robots were, so that each glides in its own time. */
class Picture {
  #seen = new Map<number, Seen>();
  #pops: { readonly since: number; readonly overlay: Overlay }[] = [];
  #movesUntil = 1;
  #names: readonly string[] = [];

  constructor(private readonly session: Session) {}

  of(arena: Arena, ownSeat: string | null): StageContent {
    const own = arena.robots.find(({ seat }) => seat !== null && seat === ownSeat);
    // On a phone a cell has one size, and on a large screen it shrinks as the map grows.
    const letters = own ? 0.42 : Math.max(0.34, arena.size / 52);
    this.#follow(arena, own, letters);
    this.#names = arena.robots.map((robot) => ownerOf(this.session, robot).name);
    const leaders = ranking(this.session, arena).slice(0, LEADERS);
    const isNamed = (robot: Rival): boolean =>
      !!own || arena.robots.length <= MOST_NAMED || leaders.some((line) => line.robot === robot);
    const robots = arena.robots
      .filter((robot) => robot !== own)
      .map((robot) => this.#figure(arena, robot, isNamed(robot) ? letters : 0));
    if (own) {
      const { hue = 0 } = ownerOf(this.session, own);
      robots.push({
        ...this.#figure(arena, own, 0),
        label: msg('your robot'),
        scale: 1.15,
        below: ownHalo(hue),
        above: own.commands > 0 ? hintFor(arena, own) : plate(msg('You'), BRIGHT, 0.8, own, arena.size),
      });
    }
    const land = arenaAppearance.scene({ ...arena, robots: [] });
    const scene = {
      ...land,
      figures: [...land.figures, ...robots],
      overlays: this.#pops.map(({ overlay }) => overlay),
      movesUntil: this.#movesUntil,
      ...(own && { focus: own, isCloseUp: true }),
    };
    return { scene, mode: 'show' };
  }

  #follow({ robots }: Arena, own: Rival | undefined, letters: number): void {
    const now = performance.now();
    const before = this.#seen;
    this.#pops = this.#pops.filter(({ since }) => now - since < POP_MS);
    this.#seen = new Map(
      robots.map((robot): [number, Seen] => {
        const was = before.get(robot.id);
        const points = robot.bag.value - (was?.robot ?? robot).bag.value;
        if (points > 0) {
          const overlay = pop(robot, points, letters * 1.9, now, reducedMotion.matches ? 0 : 1.3);
          this.#pops.push({ since: now, overlay });
          this.#movesUntil = now + POP_MS;
        }
        if (was && sameCell(was.robot, robot)) return [robot.id, { ...was, robot }];
        const ms = robot === own ? GLIDE_MS.own : GLIDE_MS.others;
        const isJump = !was || reducedMotion.matches || distance(was.robot, robot) > LONGEST_GLIDE;
        if (!isJump) this.#movesUntil = Math.max(this.#movesUntil, now + ms);
        return [robot.id, { robot, from: isJump ? robot : placeAt(was, now), since: now, ms }];
      }),
    );
  }

  /** With letters of no size, it has no name. */
  #figure({ size }: Arena, robot: Rival, letters: number): Figure {
    const { id, row, col, energy, isProgram } = robot;
    const { name, hue } = ownerOf(this.session, robot);
    const seen = this.#seen.get(id);
    const word = shortName(name, this.#names);
    // What lies under a name has to show through.
    const colour = hue === undefined ? '#e6ebefbb' : `hsl(${hue} 90% 80% / 0.75)`;
    const text = isProgram ? `${PROGRAM_MARK} ${word}` : word;
    return {
      id: `robot ${id}`,
      row,
      col,
      at: seen && ((now) => placeAt(seen, now)),
      sprite: energy > 0 ? ROBOT_SPRITES.playing : ROBOT_SPRITES.lost,
      label: msg(str`robot of ${name}`),
      faint: energy === 0,
      below: hue === undefined ? undefined : halo(hue),
      above: letters > 0 ? plate(text, colour, letters, robot, size) : undefined,
    };
  }
}

const pictures = new WeakMap<Session, Picture>();

/** The arena on the stage. A player's own robot is where their commands will have taken it. */
export function stageArena(session: Session, round: ArenaRound, content: StageContent): StageContent {
  const { board, writes, connection } = session;
  if (board.game !== 'arena') return content;
  const picture = pictures.get(session) ?? new Picture(session);
  pictures.set(session, picture);
  const seat = writes && !round.results ? connection.seat : null;
  return picture.of(withoutRemoved(session, seat === null ? board : driverOf(session).ahead(board)), seat);
}
