import Papa from 'papaparse';
import { expect, test } from 'vitest';
import { csvLines } from '../../shared/protocol/csv.ts';

const NAMES = ['=1+1', 'a;=1+1', 'a,=1+1', 'a; @SUM(1)', 'a;"=1+1', 'a;+1;-1', '=a\u2028b', 'a\n=1', 'a\t=1'];

test.each([',', ';'] as const)('no name is a formula in a table with %j, at either separator', (written) => {
  for (const name of NAMES) {
    const line = csvLines([['seat', name, 1]], written);
    for (const delimiter of [',', ';']) {
      const [cells] = Papa.parse<string[]>(line, { delimiter }).data;
      expect(
        cells.filter((cell) => /^\s*[=+@-]/.test(cell)),
        line,
      ).toEqual([]);
    }
  }
});

test('a name with either separator is quoted, and is otherwise as it was typed', () => {
  expect(csvLines([['a;=1+1', 'Rossi; Mario', -1]])).toBe('"a;=1+1","Rossi; Mario",-1\n');
  expect(csvLines([['Rossi, Mario', 'Ana']], ';')).toBe('"Rossi, Mario";Ana\n');
});
