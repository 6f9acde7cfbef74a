import { copyFileSync } from 'node:fs';
import { join } from 'node:path';
import { ROOT, tempFolder } from './scope.ts';

/** A data folder with a copy of the store that a release wrote. */
export function releasedData(release: number) {
  const data = tempFolder();
  copyFileSync(join(ROOT, `test/fixtures/release-${release}/gridroom.db`), join(data, 'gridroom.db'));
  return data;
}

/** A recorded room, whose one `activity` is on the projector unless it had been put away. */
export function withActivitiesById({ activity, ...room }) {
  const { shown, progress: _progress, guessed: _guessed, ...kept } = activity ?? {};
  return { ...room, activities: shown ? { [kept.id]: kept } : {}, onScreen: shown ? kept.id : null };
}
