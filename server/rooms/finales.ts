import { activityModel, type ActivityState } from '../../shared/activities/models.ts';
import { rulesOf } from '../../shared/activities/registry.ts';
import { modelOf, type BoardDelta } from '../../shared/games/models.ts';
import type { FinaleListed, FinaleRecord } from '../../shared/protocol/api.ts';
import { unpackWall } from '../../shared/protocol/packed-wall.ts';
import { Refusal } from '../../shared/refusal.ts';
import { isBoardDelta, isKindsEntry } from '../../shared/room/entry-traits.ts';
import { concealed } from '../../shared/room/privacy.ts';
import { standingsOf } from '../../shared/room/standings.ts';
import type { Delta } from '../../shared/room/state.ts';
import type { Stretch } from '../../shared/room/timeline.ts';
import { upgradeDelta } from '../../shared/room/upgrade.ts';
import { readPages } from '../log/replay.ts';
import { drawWalls } from './wall-drawing.ts';
import { parseStored, type Store } from '../store/store.ts';
import type { Recorded } from './activity-record.ts';
import type { Room } from './room.ts';

/** A round with more entries than this is shown only as it ended. */
const LONGEST_REPLAY = 80_000;
/** A finale that the host has run is looked for among so many entries on each side of the activity's end. */
const SHOWN_WITHIN = 500;

/** Open work is nobody else's to watch, and nor is an activity once it has been made up. */
function hasFinale({ listed, end }: Recorded): boolean {
  return !!end && !end.wasOpenWork && !listed.open;
}

/** The activities whose finales can be replayed, the oldest first. */
export async function finalesOf({ record }: Room): Promise<FinaleListed[]> {
  return (await record.all())
    .filter(hasFinale)
    .map(({ listed: { activityId, activity, startedAt } }) => ({ activityId, activity, startedAt }));
}

/** What is kept of the entries in a stretch, up to the start of another activity. */
async function entriesOf<Kept>(
  store: Store,
  log: string,
  activity: ActivityState,
  stretch: Stretch,
  keep: (delta: Delta) => Kept[],
): Promise<Kept[]> {
  const deltas: Kept[] = [];
  for await (const page of readPages(store, log, stretch))
    for (const entry of page) {
      const delta = upgradeDelta(parseStored<Delta>(entry.delta), entry.time, activity);
      if (delta.type === 'activity-started' && !delta.activity.openWork) return deltas;
      deltas.push(...keep(delta));
    }
  return deltas;
}

/** What it takes to show an activity's end again. It holds no more than a spectator was told at the time. */
export async function finaleOf(store: Store, room: Room, id: string): Promise<FinaleRecord> {
  const [recorded, ended] = [await room.record.get(id), await room.record.finished(id)];
  if (!recorded?.end || !ended?.results || !hasFinale(recorded))
    throw new Refusal('no-activity', `This room has no finale "${id}". Open work and make-ups have none.`);
  const [from, to] = [recorded.startSeq + 1, recorded.end.seq];
  const state = room.state.exhibit ? (await room.log.stateAt(to)).room : room.state;
  const { audience } = drawWalls(state, ended, standingsOf(state, ended, ended.results), new Map());
  const finale = {
    activity: concealed(ended),
    wall: unpackWall(ended, state.seats, audience),
    seats: state.seats,
  };

  const { shared, own } = rulesOf(ended.kind);
  if (shared && to - from <= LONGEST_REPLAY) {
    const start = shared.board(ended);
    const { shorthand } = modelOf(start);
    const packed = (delta: Delta): (BoardDelta | string)[] =>
      isBoardDelta(delta) ? [shorthand?.pack(delta, start, state.seats) ?? delta] : [];
    return {
      ...finale,
      replay: { start, deltas: await entriesOf(store, room.id, ended, { from, to }, packed) },
    };
  }
  if (!own?.show) return finale;
  const around = { from: Math.max(from, to - SHOWN_WITHIN), to: to + SHOWN_WITHIN };
  const shown = (
    await entriesOf(store, room.id, ended, around, (delta) => (isKindsEntry(delta) ? [delta] : []))
  ).findLast((entry) => entry.activityId === id && own.show?.isFinale(entry));
  const activity = shown && activityModel(ended.kind).apply?.(ended, shown);
  return activity ? { ...finale, activity: concealed(activity) } : finale;
}
