import { msg, str } from '@lit/localize';
import { goalOf } from '../../../shared/activities/guard/keeping.ts';
import type { Guard } from '../../../shared/activities/guard/model.ts';
import type { Ocean } from '../../../shared/games/ocean/state.ts';
import { runningActivity } from '../../../shared/room/state.ts';
import { nameOf, WEIGHT, type Commentator, type Remark } from '../../session/remark.ts';
import type { Session } from '../../session/session.ts';

/** The saves of a round so far. Spectators are told each as it happens, so only one who has seen every epoch can add them up. */
const tallies = new WeakMap<
  Session,
  { readonly round: string; readonly epoch: number; readonly saves: ReadonlyMap<string, number> }
>();

function soleLeader(saves: ReadonlyMap<string, number>): string | undefined {
  const [first, second] = [...saves].sort(([, a], [, b]) => b - a);
  return first && first[1] > (second?.[1] ?? 0) ? first[0] : undefined;
}

/** Adds an epoch's saves, and gives who has taken the lead with them. */
function newLeader(session: Session, { id: round, saves: latest }: Guard, epoch: number): string | undefined {
  const known = epoch === 1 ? { round, epoch: 0, saves: new Map<string, number>() } : tallies.get(session);
  if (known?.round !== round || known.epoch !== epoch - 1) return undefined;
  const saves = new Map(known.saves);
  for (const { seat } of latest) saves.set(seat, (saves.get(seat) ?? 0) + 1);
  tallies.set(session, { round, epoch, saves });
  return saves.size > 1 && soleLeader(saves) !== soleLeader(known.saves) ? soleLeader(saves) : undefined;
}

function ofSaves(session: Session, guard: Guard, ocean: Ocean): Remark | undefined {
  const leader = nameOf(session, newLeader(session, guard, ocean.epoch));
  if (leader) return { weight: WEIGHT.decisive, text: () => msg(str`${leader} takes the lead.`) };
  const [name, count] = [nameOf(session, guard.saves[0]?.seat), guard.saves.length];
  if (!name) return undefined;
  const before = session.previousBoard.before(ocean);
  const { alive } = goalOf(guard, ocean);
  const caught = before?.game === 'ocean' ? goalOf(guard, before).alive - alive : 0;
  if (caught > 0)
    return {
      weight: WEIGHT.notable,
      text: () => msg(str`The ice saves ${count}, and the orcas catch ${caught}. That leaves ${alive}.`),
    };
  const text = (): string =>
    count > 1
      ? msg(str`The ice has saved ${count} sea lions at once!`)
      : msg(str`${name} has saved a sea lion!`);
  return { weight: WEIGHT.notable, text };
}

function ofCatches(session: Session, guard: Guard, eaten: readonly number[], ocean: Ocean): Remark {
  const { alive, target } = goalOf(guard, ocean);
  if (alive < target && alive + eaten.length >= target)
    return { weight: WEIGHT.decisive, text: () => msg('The orcas have caught one too many.') };
  if (alive === target) return { weight: WEIGHT.decisive, text: () => msg('Not one more may be caught!') };
  const name = nameOf(
    session,
    Object.entries(guard.keepers).find(([, { herd }]) => herd.includes(eaten[0] ?? 0))?.[0],
  );
  const text = (): string =>
    eaten.length > 1
      ? msg(str`The orcas have caught ${eaten.length} sea lions. That leaves ${alive}.`)
      : name
        ? msg(str`${name} has lost a sea lion.`)
        : msg(str`An orca has caught a sea lion. That leaves ${alive}.`);
  return { weight: WEIGHT.passing, text };
}

/** What an epoch of Guard means to a spectator. */
export const guardCommentator: Commentator = (session, delta) => {
  const { room, state: ocean } = session.connection;
  const guard = runningActivity(room);
  if (guard?.kind !== 'guard' || ocean.game !== 'ocean') return undefined;
  if (delta.type === 'guard-beat') return ofSaves(session, guard, ocean);
  return delta.type === 'epoch' && delta.eaten ? ofCatches(session, guard, delta.eaten, ocean) : undefined;
};
