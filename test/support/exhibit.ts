import { cellsToBlock, warningsOn } from '../../shared/activities/guard/keeping.ts';
import { activityOf, place } from './api.ts';
import { autopilot } from './arena.ts';
import { skip } from './clock.ts';
import { outcome, until } from './scope.ts';

export const EXHIBIT = { game: 'ocean', mode: 'exhibit', seed: 1 };

/** Each visitor whose iceberg is ready blocks another of the catches that are coming. */
export async function blockOrcas(viewer, visitors) {
  const { state } = viewer;
  const { epochs, keepers } = activityOf(viewer);
  const cells = warningsOn(state, epochs).flatMap((warning) => cellsToBlock(state, warning).slice(0, 1));
  const ready = visitors.filter(({ seat }) => (keepers[seat]?.readyAt ?? 0) <= state.epoch);
  await Promise.all(ready.map((visitor, nth) => cells[nth] && outcome(visitor.send(place(cells[nth])))));
}

/** Plays an exhibit's round up to an epoch, or to its results, without waiting out the epochs. An Arena takes its minute. */
export async function playRound(clock, viewer, visitors, lastEpoch = Infinity) {
  if (activityOf(viewer).kind === 'arena') {
    const stops = visitors.map((visitor) => autopilot(visitor));
    await until(() => activityOf(viewer).results, 90_000).finally(() => stops.forEach((stop) => stop()));
  }
  while (!activityOf(viewer).results && viewer.state.epoch < lastEpoch) {
    const { epoch } = viewer.state;
    await blockOrcas(viewer, visitors);
    await skip(clock, viewer, epoch === 0 ? 8000 : 3000);
    await until(() => viewer.state.epoch !== epoch || activityOf(viewer).results);
    if (viewer.state.epoch === activityOf(viewer).epochs) await until(() => activityOf(viewer).results);
  }
}
