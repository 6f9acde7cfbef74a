import * as z from 'zod';
import type { BoardDelta, GameCommand } from '../../games/models.ts';
import { decideEpoch } from '../../games/ocean/epoch.ts';
import { oceanModel } from '../../games/ocean/model.ts';
import { decideObstacle } from '../../games/ocean/obstacles.ts';
import { population, type Ocean } from '../../games/ocean/state.ts';
import { sameCell } from '../../grid.ts';
import { Refusal } from '../../refusal.ts';
import { between } from '../../schema.ts';
import type { Prepared, RoundContext, RoundDecision, RoundRules, SeatMark } from '../activity.ts';
import { startSchema } from '../start-schema.ts';
import { deal, goalOf, ICE_LASTS, ICE_WAIT, savesOn } from './keeping.ts';
import {
  GUARD_DEFAULTS,
  GUARD_EPOCHS,
  type Goal,
  type Guard,
  type GuardDelta,
  type GuardMark,
  type StartGuard,
} from './model.ts';
import { findOcean } from './puzzle.ts';

/** The first epoch waits while players read the goal and find their sea lions. */
const WAIT_TO_BEGIN = { ms: 8000, fewestBeats: 2, mostBeats: 4 };

function prepare(
  _present: Ocean,
  command: StartGuard,
  randomSeed: number,
  online: readonly string[],
): Prepared<Guard> {
  const { epochs, epochsPerSecond, seed = randomSeed } = { ...GUARD_DEFAULTS, ...command };
  const { opening, target } = findOcean(seed, online.length, epochs);
  const { ms, fewestBeats, mostBeats } = WAIT_TO_BEGIN;
  const beat = 1000 / epochsPerSecond;
  const beatMs = Math.round(Math.max(fewestBeats * beat, Math.min(ms, mostBeats * beat)));
  return {
    kind: 'guard',
    seed,
    epochs,
    epochsPerSecond,
    opening,
    target,
    keepers: deal(opening, {}, online),
    beatMs,
    saves: [],
    closing: null,
  };
}

/** A player places their iceberg. Until the next epoch they may take it back, since it has done nothing yet. */
function decideMove(
  guard: Guard,
  command: GameCommand,
  seat: string,
  { board }: RoundContext<Ocean>,
): RoundDecision<GuardDelta> {
  if (command.type !== 'obstacle')
    throw new Refusal('activity-running', 'In Guard the ocean moves by itself.');
  const cell = { row: command.row, col: command.col };
  const delta = decideObstacle(board, cell, command.present, { author: seat });
  const keeper = guard.keepers[seat] ?? deal(board, guard.keepers, [seat])[seat];
  if (!keeper || !(delta.placed ?? delta.lifted)) return { deltas: [delta] };

  if (delta.placed && board.epoch < keeper.readyAt)
    throw new Refusal('no-obstacles-left', `Your next iceberg is ready at epoch ${keeper.readyAt}.`);
  if (
    delta.lifted &&
    !board.obstacles.some((ice) => sameCell(ice, cell) && ice.by === seat && ice.since === board.epoch)
  )
    throw new Refusal('occupied', 'That iceberg stays until it melts.');
  const changes = delta.placed
    ? { readyAt: board.epoch + ICE_WAIT, icebergs: keeper.icebergs + 1 }
    : { readyAt: board.epoch, icebergs: keeper.icebergs - 1 };
  return { deltas: [delta, { type: 'keepers', keepers: { [seat]: { ...keeper, ...changes } } }] };
}

/** An epoch, after which its saves are credited and latecomers get their sea lions. */
function tick(guard: Guard, { board, seats, online, now }: RoundContext<Ocean>): (GuardDelta | BoardDelta)[] {
  const epoch = decideEpoch(board, ICE_LASTS);
  const saves = savesOn(board, guard.epochs);
  const latecomers = seats.filter((seat) => online.has(seat) && !guard.keepers[seat]);
  const keepers = { ...deal(oceanModel.apply(board, epoch), guard.keepers, latecomers) };
  for (const { seat } of saves) {
    const keeper = keepers[seat] ?? guard.keepers[seat];
    if (keeper) keepers[seat] = { ...keeper, saves: keeper.saves + 1 };
  }
  const beatMs = Math.round(now - (guard.beganAt ?? now) + 1000 / guard.epochsPerSecond);
  return [
    epoch,
    ...(Object.keys(keepers).length > 0 ? [{ type: 'keepers' as const, keepers }] : []),
    { type: 'guard-beat', beatMs, saves },
  ];
}

function marks({ keepers }: Guard, { seats, board }: RoundContext<Ocean>): (SeatMark & GuardMark)[] {
  const alive = new Set(board.animals.map(({ id }) => id));
  return seats.map((seat) => {
    const { herd = [], saves = 0 } = keepers[seat] ?? {};
    return { seat, score: herd.filter((id) => alive.has(id)).length, saves };
  });
}

/** The rules of Guard. */
export const guardRules: RoundRules<
  Guard,
  StartGuard,
  Ocean,
  never,
  GuardDelta,
  { readonly closing: Ocean; readonly goal: Goal }
> = {
  startSchema: startSchema('guard', {
    seed: z.int().optional(),
    epochs: between(...GUARD_EPOCHS),
    epochsPerSecond: z.number().min(0.1).optional(),
  }),
  limits: {},
  isSlowToPrepare: true,
  prepare,
  openingBoard: ({ opening }) => opening,
  commandSchemas: {},
  decide: () => ({ deltas: [] }),
  decideMove,
  clock: {
    next: ({ epochs, beganAt = 0, beatMs }, ocean: Ocean) =>
      ocean.epoch < epochs && population(ocean, 'sea-lion') > 0 ? beganAt + beatMs : 'finish',
    tick,
  },
  participation: ({ keepers }, seat) => ({
    tookPart: seat in keepers,
    attempts: keepers[seat]?.icebergs ?? 0,
  }),
  marks,
  resultFields: (guard, { board }) => ({ goal: goalOf(guard, guard.closing ?? board) }),
  turnsAtEnd: () => 0,
  conclude: (guard, _lastTurns, context) => ({
    marks: marks(guard, context),
    outcome: { closing: context.board, goal: goalOf(guard, context.board) },
  }),
  columns: { saves: ({ saves }: GuardMark) => saves ?? null },
  storedDefaults: {},
};
