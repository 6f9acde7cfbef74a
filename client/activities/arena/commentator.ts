import { msg, str } from '@lit/localize';
import { RED } from '../../../shared/games/jewels/items.ts';
import { nameOf, WEIGHT, type Commentator } from '../../session/remark.ts';
import { ranking } from './names.ts';

/** A lead of less than two red jewels changes hands too often to be news. */
const FIRST_LEAD = 2 * RED.points;

/** What a robot's command means to a spectator. */
export const arenaCommentator: Commentator = (session, delta, { board: before }) => {
  const { state: after } = session.connection;
  if (delta.type !== 'arena-robot' || before.game !== 'arena' || after.game !== 'arena') return undefined;
  const [was, robot] = [before, after].map(({ robots }) => robots.find(({ id }) => id === delta.robot));
  const name = nameOf(session, robot?.seat ?? undefined);
  if (!was || !robot || !name) return undefined;
  if (delta.energy === 0)
    return { weight: WEIGHT.passing, text: () => msg(str`${name} has run out of energy.`) };
  if (!delta.haul) return undefined;

  const [first, second] = ranking(session, after);
  const hasPassed = second && second.score >= Math.max(was.bag.value, FIRST_LEAD) && second.rank > 1;
  if (first?.robot === robot && hasPassed)
    return { weight: WEIGHT.decisive, text: () => msg(str`${name} takes the lead.`) };
  const { taken } = delta.haul;
  const rival = after.robots.find(
    (other) =>
      other !== robot &&
      other.energy > 0 &&
      taken.some(({ row, col }) => Math.abs(other.row - row) + Math.abs(other.col - col) === 1),
  );
  const loser = nameOf(session, rival?.seat ?? undefined);
  if (loser) return { weight: WEIGHT.notable, text: () => msg(str`${name} snatches a jewel from ${loser}!`) };
  const worth = robot.bag.value - was.bag.value;
  return worth < RED.points
    ? undefined
    : { weight: WEIGHT.passing, text: () => msg(str`${name} has collected ${worth} points.`) };
};
