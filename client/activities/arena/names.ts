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

/** A removed player's robot leaves with the next beat, which in a freeze does not come. */
export function withoutRemoved({ connection }: Session, arena: Arena): Arena {
  const gone = new Set(connection.room.seats.flatMap(({ id, removed }) => (removed ? id : [])));
  const stays = ({ seat }: Rival): boolean => !gone.has(seat ?? '');
  return { ...arena, robots: arena.robots.filter(stays), away: arena.away.filter(stays) };
}

/** The players' robots in their order, ranked as the results will rank them. The computer's take no place. */
export function ranking(session: Session, arena: Arena): { robot: Rival; score: number; rank: number }[] {
  const lines = contenders(withoutRemoved(session, arena)).map((robot) => ({
    robot,
    score: robot.bag.value,
    tookPart: true,
  }));
  return rank(
    lines.sort((a, b) => a.robot.id - b.robot.id),
    higherScoreFirst,
  );
}

/** A name's first word, and if another name has that too, the beginning of its last. */
export function shortName(name: string, all: readonly string[]): string {
  const [first = '', ...rest] = name.split(' ');
  const isShared = all.some((other) => other !== name && `${other} `.startsWith(`${first} `));
  return isShared
    ? [
        first,
        Array.from(rest.at(-1) ?? '')
          .slice(0, 2)
          .join(''),
      ]
        .join(' ')
        .trim()
    : first;
}
