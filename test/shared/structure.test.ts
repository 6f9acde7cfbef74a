import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { ACTIVITY_NAMES } from '../../shared/activities/models.ts';
import { GAME_NAMES } from '../../shared/games/models.ts';
import { ROOT } from '../support/scope.ts';

const sources = ['shared', 'server', 'client']
  .flatMap((top) =>
    readdirSync(join(ROOT, top), { recursive: true }).map((file) => join(top, file).replaceAll('\\', '/')),
  )
  .filter(
    (file) =>
      /\.(ts|js|css|html)$/.test(file) &&
      !/\/(games|activities)\/\w+\/|generated|^client\/lessons\//.test(file),
  );

/** Comments, and the libraries' own words. */
const NOT_NAMES = /\/\*[^]*?\*\/|\/\/ .*|Promise\.race|\bguard\(\[|.*'lit\/directives\/.*/g;

/** The files outside the plug-ins' folders whose code has one of these names, in any case and in any longer name. */
function filesNaming(names: readonly string[]) {
  return sources.filter((file) => {
    const code = readFileSync(join(ROOT, file), 'utf8').replace(NOT_NAMES, '');
    const words = code
      .replace(/([a-z])([A-Z])/g, '$1 $2')
      .toLowerCase()
      .split(/[^a-z]+/);
    return names.some((name) => words.includes(name));
  });
}

test('only the registries, the exhibit’s programme, the public types of the client library and what reads older formats name a game', () => {
  expect(filesNaming(GAME_NAMES).sort()).toEqual([
    'client/games/registry.ts',
    'client/sdk/index.ts',
    'server/store/migration-5/complete-activities.ts',
    'shared/games/models.ts',
    'shared/games/registry.ts',
    'shared/room/exhibit-programme.ts',
  ]);
});

test('only the registries, the exhibit’s programme, the bot, the library’s types and what reads older formats name an activity', () => {
  // Every error has a `code`, so that activity is looked for by its folder alone.
  const importers = sources.filter((file) =>
    new RegExp(`/(${ACTIVITY_NAMES.join('|')})/`).test(readFileSync(join(ROOT, file), 'utf8')),
  );
  expect(
    [...new Set([...importers, ...filesNaming(ACTIVITY_NAMES.filter((name) => name !== 'code'))])].sort(),
  ).toEqual([
    'client/activities/registry.ts',
    'client/games/registry.ts',
    'client/sdk/index.ts',
    'server/cli/bot-shared-board.ts',
    'server/store/migration-5/complete-activities.ts',
    'server/store/migration-5/move-work.ts',
    'server/store/migration-5/old-entries.ts',
    'shared/activities/models.ts',
    'shared/activities/registry.ts',
    'shared/games/models.ts',
    'shared/games/registry.ts',
    'shared/room/exhibit-order.ts',
    'shared/room/exhibit-programme.ts',
    'shared/room/upgrade.ts',
  ]);
});
