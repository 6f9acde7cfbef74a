import { readFileSync } from 'node:fs';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { solve } from '../../shared/games/jewels/solver.ts';
import { GAMES, startGame } from '../../shared/games/registry.ts';
import { exportScenario } from '../../shared/scenario/export.ts';
import outcomes from '../fixtures/inputs/outcomes.json' with { type: 'json' };
import { freeCells, place, STEP } from '../support/api.ts';
import { readScenario } from '../support/scenario.ts';
import { ROOT, times } from '../support/scope.ts';

const bytes = (name: string) => readFileSync(`${ROOT}/test/fixtures/inputs/${name}`);
const readFile = (name: string) => readScenario(name.split('-')[0], bytes(name));
function refusal(attempt: () => unknown) {
  try {
    attempt();
  } catch (error) {
    return error;
  }
  throw new Error('It was accepted.');
}

const HEADINGS = 'riga,colonna,tipo,delta_riga,delta_colonna';
const RECORD = '{"riga":1,"colonna":2,"tipo":1,"delta_riga":-3,"delta_colonna":4}';

describe('files as people save them', () => {
  const NAMED = {
    'ocean-counted-from-one.json': /^record 2 \(line 9\): riga 20 .* rows run from 0 to 19/,
    'ocean-two-on-a-cell.json': /^record 2 .* cell \(3, 3\) .* record 1/,
    'ocean-empty-cell.csv': /^line 3: delta_riga is missing/,
    'ocean-error-page.json': /a web page, not a scenario/,
    'jewels-short-row.txt': /^line 3: .* 9 cells where 10 are expected/,
    'jewels-two-robots.txt': /two robots, at \(0, 0\) and at \(7, 6\)/,
  };
  test.each(Object.entries(outcomes))('%s', (name, outcome: any) => {
    if (outcome.sameAs) expect(readFile(name)).toEqual(readFile(outcome.sameAs));
    else if (outcome.loadsWith) {
      const board = readFile(name);
      expect({ ...board, itemCount: board.items?.length, animalCount: board.animals?.length }).toMatchObject(
        outcome.loadsWith,
      );
    } else
      expect(refusal(() => readFile(name))).toMatchObject({
        code: 'bad-scenario',
        message: expect.stringMatching(NAMED[name]),
      });
  });

  test('the clean ones hold what they say', () => {
    expect(readFile('ocean-clean.json').animals[3]).toEqual({
      id: 4,
      kind: 'orca',
      row: 19,
      col: 7,
      dRow: 2,
      dCol: -12,
    });
    expect(readFile('jewels-map.txt')).toEqual(startGame('jewels', { preset: 'starter' }, 1));
  });
});

test.each(
  Object.entries({
    'JSON Lines': `${RECORD}\n`,
    'a code fence': `\`\`\`json\n[${RECORD}]\n\`\`\``,
    'keys in any case, with stray spaces':
      '[{" RIGA ":1,"Colonna":" 2","Tipo":"Leão-marinho","Delta Riga":"–3","deltaColonna":"+4"}]',
    'single quotes and block comments':
      "/* [ */ [{'row':1,'col':2,'kind':'sea_lion','dRow':-3.0,'dCol':+4}] # done",
    'a wrapper in a wrapper, with other lists': `{"tags":["a"],"title":"“3B”","data":{"rows":[${RECORD}]}}`,
    "PHP's numbered object": `{"7":${RECORD}}`,
    'Portuguese headings': 'Linha;Coluna;Espécie;Delta linha;Delta coluna\r1,0;2,00;leão marinho;-3;4\r',
    'a title with a quote, a notes column and an index': `sep=,\n3" ruler\n\n,${HEADINGS},note\n0,1,2,1,-3,4,"two\nlines"\n`,
    "a spreadsheet's scientific notation": `${HEADINGS}\n1,2,1,-3.00E+00,"4,0E+00"`,
    'a UTF-8 mark': Buffer.from(`\ufeff[${RECORD}]`),
    'UTF-16 with a short table': Buffer.from(`\ufeff${HEADINGS}\r\n1,2,1,-3,4`, 'utf16le'),
    'a Windows-1252 table': Buffer.from(
      'Linha;Coluna;Espécie;Delta linha;Delta coluna\r\n1;2;Leão-marinho;-3;4',
      'latin1',
    ),
    'UTF-16 with typographic quotes': Buffer.from(`\ufeff[${RECORD}]`.replace(/"(\w+)"/g, '“$1”'), 'utf16le'),
    'UTF-16 with many empty rows': Buffer.from(
      `\ufeff${HEADINGS}\n1,2,1,-3,4\n${',,,,\r\n'.repeat(5000)}`.replaceAll(',', '\t'),
      'utf16le',
    ),
    'big-endian UTF-16': Buffer.from(`\ufeff[${RECORD}]`, 'utf16le').swap16(),
    'Windows-1252 quotes': Buffer.from(`[${RECORD}]`.replace(/"(\w+)"/g, '\x93$1\x94'), 'latin1'),
    'parsed JSON': [JSON.parse(RECORD)],
  }),
)('an ocean is read from %s', (_form, scenario) => {
  expect(readScenario('ocean', scenario).animals).toEqual([
    { id: 1, kind: 'sea-lion', row: 1, col: 2, dRow: -3, dCol: 4 },
  ]);
});

test.each([
  ['ocean', `Dimensão: 30×40\n${HEADINGS}\n1,2,Leões marinhos,-3,4`],
  ['ocean', `La dimensione è 30\n${HEADINGS}\n1,2,1,-3,4`],
  ['ocean', `{"época": 7, "obstáculos": [{"linha": 0, "coluna": 0}], "animais": [${RECORD}]}`],
  ['jewels', 'Dimensão 12\nRobô-1, 1\n- Árvore (2, 2)\nÁgua (3, 3)\nAzul (4, 11)'],
  ['jewels', 'ME JR\n-- --\nNível 2 | Energia do robô: 9 | Quantità: 4 | Pontuação: 170'],
])('%s: case %# means the same in Windows-1252, and with its accents apart', (game, text) => {
  expect(readScenario(game, Buffer.from(text, 'latin1'))).toEqual(readScenario(game, text));
  expect(readScenario(game, text.normalize('NFD'))).toEqual(readScenario(game, text));
});

test('what stands under "__proto__" is read as under any other unknown name', () => {
  const text = `{"game": "jewels", "__proto__": {"size": 2, "items": [{"kind": "red", "row": 1, "col": 1}]}}`;
  for (const scenario of [text, JSON.parse(text)])
    expect(refusal(() => readScenario('jewels', scenario)).message).toContain('size is missing');
});

test('several JSON Lines are several animals, and a wrapper may name a size and obstacles', () => {
  expect(readScenario('ocean', `${RECORD}\n\n${RECORD.replace('1', '5')}`).animals).toHaveLength(2);
  const scenario = `{righe: 4, colonne: 6, ostacoli: [{riga: 3, colonna: 5}], animali: [${RECORD}]}`;
  expect(readScenario('ocean', scenario)).toMatchObject({
    rows: 4,
    cols: 6,
    obstacles: [{ row: 3, col: 5 }],
  });
});

test.each([
  ['ocean', `[${RECORD.replace('}', ',"riga":7}')}]`, 'riga is given twice, as 1 and as 7'],
  ['ocean', `{"a":[${RECORD}],"b":[${RECORD}]}`, 'several lists'],
  ['ocean', `[${RECORD}, null]`, 'record 2: This should be a record'],
  ['ocean', `[${RECORD}\n${RECORD}]`, 'line 2: The JSON breaks'],
  ['ocean', `[${RECORD}`, 'The JSON'],
  ['ocean', `[${RECORD}]]`, 'The JSON'],
  ['ocean', `[${RECORD}], "x"`, 'The JSON'],
  ['ocean', `${HEADINGS}\n1,1,0,1.000,0`, 'line 2: delta_riga is "1.000"'],
  ['ocean', `${HEADINGS}\n1,1,0,1.5,0`, 'whole number'],
  ['ocean', `${HEADINGS}\n1,1,-1,1,0`, 'tipo is "-1"'],
  ['ocean', `${HEADINGS}\n1,1,0,1,5,0`, 'more cells than there are headings'],
  ['ocean', `2,2,0,1,1\n${HEADINGS}\n1,1,0,1,0`, 'line 1: This row stands above'],
  ['ocean', `${HEADINGS}\n1,1,"0,1,0\n2,2,0,1,1`, 'line 2: A quote is opened'],
  ['ocean', 'riga,colonna,tipo\n1,1,0', 'The column delta_riga is missing'],
  ['ocean', '1,1,0,3,4', 'neither JSON nor a table'],
  ['ocean', `{"rows":101,"animals":[${RECORD}]}`, 'rows is 101, but must be from 1 to 100'],
  ['ocean', '[]', 'No animals'],
  ['ocean', Buffer.from(`[${RECORD}]`, 'utf16le'), 'UTF-16 without a byte-order mark. Save it as UTF-8'],
  ['ocean', Buffer.from(`[${RECORD}]`.replace('-', '\x96'), 'latin1'), 'Save it as UTF-8'],
  ['jewels', Buffer.from('ME \x97\n\x97 JR', 'latin1'), 'Save it as UTF-8'],
  ['ocean', Buffer.from('PK\x03\x04\x14\0'), 'workbook'],
  ['ocean', Buffer.from(`d0cf11e0a1b11ae1${'00'.repeat(16)}3e000300feff0900`, 'hex'), 'workbook'],
  ['ocean', '{"format":"gridroom","version":2}', 'format version 2'],
  ['ocean', '{"game":"jewels"}', 'the other game'],
  ['ocean', '['.repeat(17), 'deeper than 16'],
  ['ocean', JSON.parse('['.repeat(5000) + ']'.repeat(5000)), 'deeper than 16'],
  ['ocean', ' '.repeat(4 * 2 ** 20 + 1), '4 MB at most'],
  ['ocean', `${HEADINGS}\n${'1\n'.repeat(50_000)}`, '50000 rows or records at most'],
  ['ocean', `[${'{},'.repeat(50_000)}]`, '50000 rows or records at most'],
  ['ocean', times(50_000, () => ({})), '50000 rows or records at most'],
  ['ocean', `[${'1,'.repeat(1_000_001)}]`, '1000000 names and values at most'],
  [
    'ocean',
    `\n\n${HEADINGS}\n,,,,\n1,1,0,1,1,\n\n"1\n\n",2,0,1,1\n;;\n2,2,0,x,1`,
    'line 11: delta_riga is "x"',
  ],
  ['jewels', 'Red (1, 9)\nRde (2, 2)', 'line 2: "Rde (2, 2)" names no item'],
  ['jewels', 'Rde (2, 2)\nRed (1, 9)', 'line 1'],
  ['jewels', 'Redd 1 9\nBlue 2 2', 'line 1: "Redd 1 9" names no item'],
  ['jewels', 'Red (-1, 9)', 'row -1 is off the board'],
  ['jewels', 'Red (1)', 'col is missing'],
  ['jewels', 'Red (0, 0)', 'The robot starts at (0, 0)'],
  ['jewels', '10\n12\nRed (1, 1)', 'square'],
  ['jewels', 'ME JR\n-- JX', 'line 2: "JX" at (1, 1)'],
  ['jewels', 'ME JR\n-- --\n-- --', '3 rows of 2 cells'],
  ['jewels', 'ME --\n-- $$', 'No jewels'],
])('%s: case %# is refused with its cause', (game, scenario, cause) => {
  expect(refusal(() => readScenario(game, scenario)).message).toContain(cause);
});

test('problems come together, twenty at most, each with its place and field', () => {
  const { problems } = refusal(() =>
    readScenario(
      'ocean',
      [HEADINGS, ...times(30, (row) => `${row % 20},${Math.floor(row / 20)},shark,1,1`)].join('\n'),
    ),
  );
  expect(problems).toHaveLength(20);
  expect(problems[19]).toMatchObject({ line: 21, field: 'tipo' });
});

test('a list may give several places on a line, and a printed map its figures', () => {
  expect(readScenario('jewels', 'My map\nSize: 4x4\n1. Rosso (1,1) (2,2)\nRobô: 3 3')).toMatchObject({
    size: 4,
    robot: { row: 3, col: 3 },
    items: { length: 2 },
  });
  const printed = 'ME —\n— jb\nLevel 3 | Energy 9 | Bag total items: 2 | Bag total value: 60';
  expect(readScenario('jewels', printed)).toMatchObject({
    level: 3,
    energy: 9,
    bag: { count: 2, value: 60 },
  });
});

describe.each(['ocean', 'jewels'])('%s', (name) => {
  const game = GAMES[name];
  test('export and then import changes nothing', () => {
    fc.assert(
      fc.property(fc.integer(), fc.nat(120), fc.boolean(), (seed, turns, isClassic) => {
        let board = startGame(
          name,
          { seed, rules: name === 'jewels' && isClassic ? 'classic' : undefined },
          0,
        );
        for (let turn = 0; turn < turns && board.status !== 'won'; turn++) {
          const command =
            name === 'jewels' ? solve(board)[0] : turn % 3 ? STEP : place(freeCells(board)[turn]);
          board = game.apply(board, game.decide(board, command, { author: 'seat1' }));
        }
        expect(readScenario(name, exportScenario(board))).toEqual(board);
        expect(readScenario(name, board)).toEqual(board);
      }),
      { seed: 3, numRuns: 40 },
    );
  });
});
