import { copyFileSync } from 'node:fs';
import { join } from 'node:path';
import { roomForViewers } from '../../shared/room/privacy.ts';
import { ROOT, tempFolder } from './scope.ts';

/** A data folder with a copy of the store that a release wrote. */
export function releasedData(release: number) {
  const data = tempFolder();
  copyFileSync(join(ROOT, `test/fixtures/release-${release}/gridroom.db`), join(data, 'gridroom.db'));
  return data;
}

/** A recorded room, whose one `activity` is on the projector unless it had been put away. Its scores are private now. */
export function asViewersHaveIt({ activity, ...room }) {
  const { shown, progress: _progress, guessed: _guessed, ...kept } = activity ?? {};
  const activities = shown ? { [kept.id]: kept } : {};
  return roomForViewers({ ...room, activities, onScreen: shown ? kept.id : null } as any);
}
