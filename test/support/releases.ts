import { copyFileSync } from 'node:fs';
import { join } from 'node:path';
import { ROOT, tempFolder } from './scope.ts';

/** A data folder with a copy of the store that a release wrote. */
export function releasedData(release: number) {
  const data = tempFolder();
  copyFileSync(join(ROOT, `test/fixtures/release-${release}/gridroom.db`), join(data, 'gridroom.db'));
  return data;
}
