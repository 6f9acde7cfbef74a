import { cpSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { start } from '../support/processes.ts';
import { ROOT, tempFolder } from '../support/scope.ts';

test('every message in the source has an Italian and a Portuguese translation, and none is left over', async () => {
  const folder = tempFolder();
  cpSync(join(ROOT, 'client/locales'), folder, { recursive: true });
  const config = JSON.parse(readFileSync(join(ROOT, '.config/lit-localize.json'), 'utf8'));
  const inputFiles = config.inputFiles.map((pattern) => pattern.replace('..', ROOT.replaceAll('\\', '/')));
  writeFileSync(
    join(folder, 'config.json'),
    JSON.stringify({ ...config, inputFiles, interchange: { format: 'xliff', xliffDir: folder } }),
  );
  const tool = join(ROOT, 'node_modules/@lit/localize-tools/bin/lit-localize.js');
  expect(
    (await start(process.execPath, [tool, 'extract', '--config', join(folder, 'config.json')]).ended).status,
  ).toBe(0);

  for (const locale of config.targetLocales) {
    const units = (file) => readFileSync(file, 'utf8').match(/<trans-unit[^]*?<\/trans-unit>/g);
    const extracted = units(join(folder, `${locale}.xlf`));
    expect(extracted.length).toBeGreaterThan(300);
    expect(extracted.filter((unit) => !/<target>.+<\/target>/s.test(unit))).toEqual([]);
    expect(units(join(ROOT, `client/locales/${locale}.xlf`))).toHaveLength(extracted.length);
  }
});
