import { msg, str } from '@lit/localize';
import { isAnimal, takeTurns } from '../../../shared/games/ocean/epoch.ts';
import { population, type Ocean } from '../../../shared/games/ocean/state.ts';
import { nameOf, WEIGHT, type Commentator, type Remark } from '../../session/remark.ts';
import type { Session } from '../../session/session.ts';
import { extinction } from './life-overlays.ts';

/** A species is scarce at so few, and plentiful at every multiple of so many. */
const [FEW, PLENTY] = [5, 50];

/** Whose ice has just stopped an orca. */
function blocker(session: Session, before: Ocean): string | undefined {
  if (!before.obstacles.some(({ by }) => by)) return undefined;
  const [seat] = takeTurns(before).flatMap((turn) =>
    turn.outcome === 'blocked' && turn.animal.kind === 'orca' && !isAnimal(turn.by) ? (turn.by.by ?? []) : [],
  );
  return nameOf(session, seat);
}

/** In a living ocean every epoch has its catches, and only the waves are news. */
function wave(before: Ocean, after: Ocean): Remark | undefined {
  const [orcas, seaLions] = [population(after, 'orca'), population(after, 'sea-lion')];
  const [hadOrcas, hadSeaLions] = [population(before, 'orca'), population(before, 'sea-lion')];
  const say = (text: () => string): Remark => ({ weight: WEIGHT.passing, text });
  if (orcas <= FEW && hadOrcas > FEW)
    return say(() => msg(str`The orcas are starving. They are down to ${orcas}.`));
  if (seaLions <= 4 * FEW && hadSeaLions > 4 * FEW)
    return say(() => msg(str`The sea lions are down to ${seaLions}.`));
  if (orcas > seaLions && hadOrcas <= hadSeaLions)
    return say(() => msg('There are now more orcas than sea lions.'));
  const mark = seaLions - (seaLions % PLENTY);
  return mark > PLENTY && hadSeaLions < mark
    ? say(() => msg(str`The sea lions are thriving. They have reached ${mark}.`))
    : undefined;
}

function catches(before: Ocean, after: Ocean): Remark | undefined {
  const left = population(after, 'sea-lion');
  const count = population(before, 'sea-lion') - left;
  if (count === 0) return undefined;
  if (left === 0) return { weight: WEIGHT.decisive, text: () => msg('The last sea lion has been caught.') };
  const text = (): string =>
    count === 1
      ? msg(str`An orca has caught a sea lion. That leaves ${left}.`)
      : msg(str`The orcas have caught ${count} sea lions. That leaves ${left}.`);
  return { weight: WEIGHT.notable, text };
}

/** What an epoch means to a spectator. */
export const oceanCommentator: Commentator = (session, delta, { board: before }) => {
  const { state: after } = session.connection;
  if (before.game !== 'ocean' || after.game !== 'ocean' || !('jumped' in delta)) return undefined;
  if (after.life && extinction(after))
    return extinction(before) ? undefined : { weight: WEIGHT.decisive, text: () => extinction(after) };
  const caught = after.life ? undefined : catches(before, after);
  const name = caught ? undefined : blocker(session, before);
  if (name) return { weight: WEIGHT.notable, text: () => msg(str`${name} has stopped an orca with ice.`) };
  return after.life ? wave(before, after) : caught;
};
