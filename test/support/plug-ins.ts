import { cpSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { ROOT } from './scope.ts';

/** For each registry: its import, its line, and its line of types if it has those. Nothing else is changed. */
export const REGISTRY_LINES = {
  'shared/games/models.ts': [
    "import { lampsModel, type Lamps, type LampsCommand, type LampsDelta } from './lamps/model.ts';",
    'lamps: lampsModel,',
    'lamps: { board: Lamps; command: LampsCommand; delta: LampsDelta };',
  ],
  'shared/games/registry.ts': ["import { lamps } from './lamps/game.ts';", 'lamps,'],
  'client/games/registry.ts': ["import { lampsView } from './lamps/view.ts';", 'lamps: lampsView,'],
  'shared/activities/models.ts': [
    "import { blackoutModel, type BlackoutTypes } from './blackout/model.ts';",
    'blackout: blackoutModel,',
    'blackout: BlackoutTypes;',
  ],
  'shared/activities/registry.ts': ["import { blackout } from './blackout/rules.ts';", 'blackout,'],
  'client/activities/registry.ts': [
    '',
    "blackout: new Lazy(async () => (await import('./blackout/view.ts')).blackoutView),",
  ],
};

/** Copies the source into a folder, and adds the game and the activity of `fixtures/plug-ins` as the docs say. */
export function copyWithPlugIns(copy: string, lines = REGISTRY_LINES) {
  for (const name of [
    'shared',
    'server',
    'client',
    '.config',
    'package.json',
    'tsconfig.json',
    'vite.config.ts',
  ])
    cpSync(join(ROOT, name), join(copy, name), { recursive: true });
  symlinkSync(join(ROOT, 'node_modules'), join(copy, 'node_modules'), 'junction');
  cpSync(join(ROOT, 'test/fixtures/plug-ins'), copy, { recursive: true });
  for (const [file, [imported, line, types]] of Object.entries(lines)) {
    const source = readFileSync(join(copy, file), 'utf8');
    const added = source
      .replace(/const (?:MODELS|REGISTRY|GAMES|ACTIVITIES)\b[^]*?=\s+\{\n/, `$&${line}\n`)
      .replace(/interface (?:GameTypes|TypesByActivity) \{\n/, `$&${types}\n`);
    writeFileSync(join(copy, file), `${imported}\n${added}`);
  }
}
