import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { ROOT } from '../support/scope.ts';

const { targetLocales } = JSON.parse(readFileSync(join(ROOT, '.config/lit-localize.json'), 'utf8'));

test.for<string>(targetLocales)(
  'in %s, every message has a translation, and none is left over',
  async (locale) => {
    // The build writes each message that it finds in the source, translated or not, and no other.
    const { templates } = await import(`../../client/locales/generated/${locale}.ts`);
    const inSource = Object.keys(templates);
    const units = readFileSync(join(ROOT, `client/locales/${locale}.xlf`), 'utf8').match(
      /<trans-unit[^]*?<\/trans-unit>/g,
    );
    expect(inSource.length).toBeGreaterThan(300);
    expect(units.filter((unit) => !/<target>.+<\/target>/s.test(unit))).toEqual([]);
    expect(new Set(units.map((unit) => /id="(.*?)"/.exec(unit)[1]))).toEqual(new Set(inSource));
  },
);
