import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, test } from 'vitest';
import { DEFAULT_LIMITS } from '../../server/limits/limits.ts';
import { startGame } from '../../shared/games/registry.ts';
import { ERROR_STATUS } from '../../shared/refusal.ts';
import { ROOT } from '../support/scope.ts';

const read = (path: string) => readFileSync(join(ROOT, path), 'utf8');

test('the table of errors has every code, with its status', () => {
  const rows = [...read('docs/api-errors.md').matchAll(/^\| (\d{3}) +\| (.*?)\|/gm)];
  const listed = rows.flatMap(([, status, codes]) =>
    codes.match(/[a-z-]+/g).map((code) => [code, Number(status)]),
  );
  expect(Object.fromEntries(listed)).toEqual(ERROR_STATUS);
});

test('the table of limits has every limit, with its default', () => {
  const rows = [...read('docs/server.md').matchAll(/^\| `--limit-([a-z-]+)` +\| (\d+)/gm)];
  const listed = rows.map(([, flag, value]) => [
    flag.replace(/-(.)/g, (_dash, letter) => letter.toUpperCase()),
    Number(value),
  ]);
  expect(Object.fromEntries(listed)).toEqual(DEFAULT_LIMITS);
});

test('every example of a scenario loads', () => {
  const examples = [...read('docs/scenarios.md').matchAll(/```(\w+)\n([^]*?)```/g)];
  const boards = examples.map(([, form, scenario]) =>
    startGame(form === 'text' ? 'jewels' : 'ocean', { scenario }, 0),
  );
  expect(boards.map((board) => (board.animals ?? board.items).length)).toEqual([1, 2, 4, 3]);
});

test('every file that the architecture names exists', () => {
  const paths = [
    ...read('docs/architecture.md').matchAll(/`((?:client|server|shared|test)\/[\w./-]+)`/g),
  ].map(([, path]) => path);
  expect(paths.length).toBeGreaterThan(30);
  expect(paths.filter((path) => !existsSync(join(ROOT, path)))).toEqual([]);
});

test('every link between the docs leads somewhere', () => {
  const pages = [
    'README.md',
    ...readdirSync(join(ROOT, 'docs'))
      .filter((name) => name.endsWith('.md'))
      .map((name) => `docs/${name}`),
  ];
  const targets = pages.flatMap((page) =>
    [...read(page).matchAll(/(?:\]\(|src=")(?!https:)([\w./-]+)/g)].map(([, path]) =>
      join(dirname(page), path),
    ),
  );
  expect(targets.length).toBeGreaterThan(20);
  expect(targets.filter((path) => !existsSync(join(ROOT, path)))).toEqual([]);
});
