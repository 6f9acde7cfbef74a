import { msg } from '@lit/localize';
import { contenders } from '../../../shared/activities/arena/model.ts';
import { higherScoreFirst, rank } from '../../../shared/activities/scores.ts';
import type { Arena, Rival } from '../../../shared/games/arena/state.ts';
import type { Session } from '../../session/session.ts';

/** What marks a robot that a program drives. */
export const PROGRAM_MARK = '{ }';

/** Whose a robot is. One of the computer's has no colour. */
export function ownerOf(
  { whoIs }: Session,
  { seat }: Rival,
): { readonly name: string; readonly hue?: number } {
  return (seat !== null && whoIs(seat)) || { name: msg('Computer') };
}

/** The players' robots in their order, ranked as the results will rank them. The computer's take no place. */
export function ranking(
  { connection }: Session,
  arena: Arena,
): { robot: Rival; score: number; rank: number }[] {
  const removed = new Set(connection.room.seats.flatMap(({ id, removed }) => (removed ? id : [])));
  const lines = contenders(arena).flatMap((robot) =>
    removed.has(robot.seat ?? '') ? [] : { robot, score: robot.bag.value, tookPart: true },
  );
  return rank(
    lines.sort((a, b) => a.robot.id - b.robot.id),
    higherScoreFirst,
  );
}
