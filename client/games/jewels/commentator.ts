import { msg, str } from '@lit/localize';
import { isBoardDelta } from '../../../shared/room/entry-traits.ts';
import { nameOf, WEIGHT, type Commentator } from '../../session/remark.ts';

/** With so little energy left, every step counts. */
const LOW_ENERGY = 2;

/** What a command to the robot means to a spectator. */
export const jewelsCommentator: Commentator = (session, delta, { board: before }) => {
  const { state: after } = session.connection;
  if (before.game !== 'jewels' || after.game !== 'jewels' || !isBoardDelta(delta) || delta.discards)
    return undefined;
  const name = nameOf(session, delta.driver);
  if (after.status === 'won') return { weight: WEIGHT.decisive, text: () => msg('That was the last jewel!') };
  if (after.status === 'lost')
    return { weight: WEIGHT.decisive, text: () => msg('The robot has run out of energy.') };
  if (after.level > before.level)
    return { weight: WEIGHT.decisive, text: () => msg(str`On to level ${after.level}!`) };
  const worth = after.bag.value - before.bag.value;
  if (worth > 0) {
    const text = (): string =>
      name
        ? msg(str`${name} has collected ${worth} points.`)
        : msg(str`The robot has collected ${worth} points.`);
    return { weight: WEIGHT.notable, text };
  }
  const isLow = (after.energy ?? Infinity) <= LOW_ENERGY && (before.energy ?? 0) > LOW_ENERGY;
  return isLow
    ? { weight: WEIGHT.passing, text: () => msg('The robot is nearly out of energy.') }
    : undefined;
};
