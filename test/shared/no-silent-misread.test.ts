import { expect, test } from 'vitest';
import { openGame } from '../../shared/games/registry.ts';

const MAP = 'ME -- JR\n-- $$ --\nJB -- ##';
const FIGURES = { level: 2, energy: 19, bag: { count: 4, value: 170 } };
const TABLE = 'kind,row,col,dRow,dCol\nOrca,1,1,3,4';
const open = (game, scenario: string) => openGame(game, { scenario }, 1);
const unreadLines = (game, scenario: string) => open(game, scenario).unread.map(({ line }) => line);

test.each([
  `${MAP}\nLevel: 2, Energy: 19, Items: 4, Value: 170`,
  `Fase 2\n${MAP}\nTotal de itens na sacola: 4 | Valor total: 170 | Energia do robô: 19`,
  `--- LIVELLO 2 ---\n${MAP}\nOggetti: 4 – Punti: 170 – Energia rimasta: 19`,
  `${MAP}\nlevel=2 energy=19 bagCount=4 bagValue=170`,
  `[Level 2]\n${MAP}\nBag: 4 items, 170 points\n19 energy left`,
  `Level - 2\nEnergy - 19\n${MAP}\nBag total items: 4\nBag total value: 170\nEnter the command:`,
  `Map 3x3, level 2\n\`\`\`\n${MAP}\n\`\`\`\nEnergy 19; 4 items 170 points`,
  'Level 2\nEnergy 19\nBag: 4 items, 170 points\nRed - (1, 1)',
])('a status is read however it is worded: %j', (scenario) => {
  const { board, unread } = open('jewels', scenario);
  expect(board).toMatchObject(FIGURES);
  expect(unread).toEqual([]);
});

test.each([
  'Fuel: 19',
  'Max energy: 19',
  'Energy: -3',
  'Energy: 1.500',
  'Items left: 4',
  'Jewels: 4',
  'Next level: 3',
  'Map 4x4',
])('%j is not guessed at, and is named in a warning', (line) => {
  const { board, unread } = open('jewels', `${MAP}\n${line}`);
  expect(board).toMatchObject({ size: 3, level: 1, energy: 5, bag: { count: 0, value: 0 } });
  expect(unread).toMatchObject([{ line: 4, message: expect.stringContaining(line) }]);
});

test('of two status lines that disagree the later counts, and the earlier is named', () => {
  const { board, unread } = open('jewels', `Energy 2\n${MAP}\nEnergy 19`);
  expect(board.energy).toBe(19);
  expect(unread[0].message).toBe('line 1: "Energy 2" disagrees with line 5, which was used instead.');
});

test.each([
  'ME--JR\n--$$--\nJB--##',
  '------------\nme—jr\n—$$—\njb—##\n------------',
  '|ME--JR|\n|--$$--|\n|JB--##|',
  `------\n${MAP}\n------`,
  `Here is my map:\n~~~text\n${MAP}\n~~~\nThanks!`,
])('a map is the same without spaces, between rules or in a fence: %j', (scenario) => {
  expect(open('jewels', scenario)).toEqual(open('jewels', MAP));
});

test.each([
  'A board of 12 by 12 cells\nRed (1, 11)\nTree (0, 2)',
  'La mappa ha dimensione 12\nRosso (1, 11)\nAlbero (0, 2)\nfine',
  '12 rows and 12 columns\nJewels\nRed (1, 11)\nObstacles\nTree (0, 2)\nquit',
  'Red:\n- (1, 11)\nTrees\n(0, 2)\nSize: 12',
])('a list may have headings, a closing word and its size in a sentence: %j', (scenario) => {
  expect(open('jewels', scenario)).toEqual(open('jewels', 'Size 12\nRed (1, 11)\nTree (0, 2)'));
});

test('a line of a list with a figure that means nothing to us is named', () => {
  expect(unreadLines('jewels', 'Group 7\nRed (1, 1)\nthree more\nand 3 trees anywhere')).toEqual([1, 4]);
});

test.each([
  `Sure! Here it is:\n\n\`\`\`csv\n${TABLE}\n\`\`\`\n\nTell me, if you like, what to change.`,
  `${TABLE}\n\`\`\``,
  '| kind | row | col | dRow | dCol |\n|:--|---|---|---|--:|\n| Orca | 1 | 1 | 3 | 4 |',
  'Here:\n```json\n[{"kind":"orca","row":1,"col":1\n,\n"dRow":3,"dCol":4}]\n```\nEnjoy',
])('an ocean is read out of a chat or a README: %j', (scenario) => {
  expect(open('ocean', scenario)).toEqual(open('ocean', TABLE));
});

test.each(['Size 30x40', '# 30 rows, 40 columns', 'rows,30,,,\ncols,40,,,', 'Un oceano di 30 per 40'])(
  'a table takes its size from %j',
  (note) => {
    const { board, unread } = open('ocean', `${note}\n${TABLE}\nOrca,29,39,1,1`);
    expect(board).toMatchObject({ rows: 30, cols: 40 });
    expect(unread).toEqual([]);
  },
);

test('a table that is too large for the usual ocean is told how to give its size', () => {
  expect(() => open('ocean', `${TABLE}\nOrca,29,1,1,1`)).toThrow(/line 3: .*"Size 30x30"/);
});

test("a table's other notes are named if they have figures, twenty at most and then one for the rest", () => {
  expect(unreadLines('ocean', `My ocean\nStart at epoch 7\n${TABLE}`)).toEqual([2]);
  expect(unreadLines('ocean', `${'Note 1\n'.repeat(50)}${TABLE}`)).toHaveLength(21);
});

test('a paste of several frames is refused as such', () => {
  expect(() => open('jewels', `${MAP}\nEnergy 4\n${MAP}`)).toThrow('several maps');
});
