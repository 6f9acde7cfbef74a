import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { ListDraft } from '../../client/host/class/list-draft.ts';
import { rosterProblems } from '../../shared/room/roster.ts';
import { decodeText } from '../../shared/scenario/decode.ts';
import outcomes from '../fixtures/class-lists/outcomes.json' with { type: 'json' };
import { longNames } from '../support/names.ts';
import { ROOT, times } from '../support/scope.ts';

const fixture = (name: string) => readFileSync(join(ROOT, 'test/fixtures/class-lists', name));
const namesIn = (text: string) => new ListDraft(text).students.map(({ name }) => name);
const idsIn = (text: string) => new ListDraft(text).students.map(({ id }) => id);

describe('an export', () => {
  test.each(Object.entries(outcomes))('%s gives its names with no correction', (file, names) => {
    expect(namesIn(decodeText(fixture(file)))).toEqual(names);
  });

  test('a long name is kept whole', () => {
    const text = decodeText(fixture('roster-long-name.txt'));
    expect(namesIn(text)).toEqual(text.trim().split('\n'));
    expect(rosterProblems(new ListDraft(text).students, [])).toEqual([]);
  });

  test.each([
    ['roster-extra-columns-canvas.csv', 'S88410'],
    ['roster-extra-columns-password.csv', 'wokafor@example.org'],
    ['roster-first-student-lost.tsv', undefined],
    ['roster-notes-column.tsv', 'S10234'],
    ['roster-one-line-addresses.txt', 'wokafor@example.org'],
    ['roster-title-rows.csv', '000900001'],
    ['roster-unknown-headings.csv', '7001'],
  ])('the first id in %s is %s', (file, id) => {
    expect(idsIn(decodeText(fixture(file)))[0]).toBe(id);
  });

  test.each([
    ['a tax code', 'Cognome;Nome;Codice fiscale\nRossi;Ana;RSSNAA12A41H501X\nLéo;Bruno;LEOBRN12A01H501Y'],
    ['a place in the register', 'Nº;Nome\n1;Ana Rossi\n2;Bruno Léo'],
    ['a parent’s address', 'Name,Parent email\nAna Rossi,mum@example.org\nBruno Léo,dad@example.org'],
    ['a number without a heading', 'Ana Rossi\t4821\nBruno Léo\t9034'],
    ['a number that a spreadsheet has rounded', 'Name,ID\nAna Rossi,1.2E+11\nBruno Léo,1.3E+11'],
  ])('%s is not proposed as the id', (_what, text) => {
    expect(idsIn(text)).toEqual([undefined, undefined]);
  });
});

test.each([
  ['a list', 'Ana Rossi\nBruno Léo\n'],
  ['Windows’ line ends, blank lines and odd spaces', '\ufeffAna\u00a0Rossi \r\n\r\n  Bruno Le\u0301o\r\n'],
  ['a numbered list', '1. Ana Rossi\n2) Bruno Léo'],
  ['a list with remarks', 'Ana Rossi (has dyslexia)\nBruno Léo - sits in front'],
  ['a list with one remark', 'Ana Rossi, dyslexia\nBruno Léo'],
  ['a list with addresses', 'Ana Rossi ana@example.org\nBruno Léo bruno@example.org'],
  ['one line', 'Ana Rossi, Bruno Léo'],
  ['a file with commas', 'Nome,Cognome,Classe\nAna,Rossi,8A\nBruno,Léo,8A'],
  ['the last name first', 'COGNOME;NOME;DATA DI NASCITA\nRossi;Ana;01/02/2013\nLéo;Bruno;03/04/2013'],
  ['German headings', 'Name;Vorname;Klasse\nRossi;Ana;8A\nLéo;Bruno;8A'],
  ['a heading of two words, and a column of letters', 'Student Name\nAna Rossi\tF\nBruno Léo\tM'],
  ['a title', 'Classe 8A\nAna Rossi\nBruno Léo'],
  ['a title above a table without headings', 'Biology\n\n1\tAna Rossi\n2\tBruno Léo'],
  ['a total', 'Name\tMark\nAna Rossi\t7\nBruno Léo\t8\nTotal: 2'],
  ['a column with its heading', 'Name\nAna Rossi\nBruno Léo'],
  ['headings on every page', 'Name,Class\nAna Rossi,8A\nName,Class\nBruno Léo,8A'],
  ['several columns', 'N\tNome\tCognome\tClasse\n1\tAna\tRossi\t8A\n2\tBruno\tLéo\t8A'],
  ['the whole name beside a half', 'Name,Last name\nAna Rossi,Rossi\nBruno Léo,Léo'],
  ['the parents’ names first', 'Parent name,Student name\nCarla Rossi,Ana Rossi\nDavi Léo,Bruno Léo'],
  ['a number under "Student"', 'Student,Name\n2201,Ana Rossi\n2202,Bruno Léo'],
  ['a note over two lines', 'Name,Notes\nAna Rossi,"Dyslexia;\nsits in front"\nBruno Léo,'],
  ['logins and passwords without headings', 'arossi,Maple-tree7,Ana,Rossi\nbleo,otterpond,Bruno,Léo'],
  ['notes without headings', 'Ana Rossi\tDyslexia\nBruno Léo\tAsthma'],
  ['remarks after commas', 'Ana Rossi, Dyslexia\nBruno Léo, Nut allergy'],
  ['one remark in capitals', 'Ana Rossi\nBruno Léo, ADHD'],
  [
    'required fields',
    'First Name [Required],Last Name [Required],Password [Required]\nAna,Rossi,x1\nBruno,Léo,y2',
  ],
  ['preferred names', 'Preferred Name,Last Name,Homeroom\nAna,Rossi,8A\nBruno,Léo,8A'],
  ['legal names', 'Legal Surname,Preferred Forename,Tutor\nRossi,Ana,Mr Grey\nLéo,Bruno,Mr Grey'],
  [
    'shortened headings',
    'Teacher Name,Course,Stu Name,Stu ID\nJo Grey,Maths,Ana Rossi,1\nAl Fox,Art,Bruno Léo,2',
  ],
  ['Spanish headings', 'Nombre;Primer apellido;Curso\nAna;Rossi;1\nBruno;Léo;1'],
  ['Chinese headings', '学号,姓名,性别\n1,Ana Rossi,女\n2,Bruno Léo,男'],
  ['a timetable’s export', 'name\tlongName\tforeName\nRossiAna\tRossi\tAna\nLéoBru\tLéo\tBruno'],
  [
    'rows of dates and points',
    'Last Name,First Name,Quiz\nDate,,Sep 3\nPoints,,10\nRossi,Ana,7\nLéo,Bruno,8',
  ],
  [
    'a teacher among the students',
    'givenName,familyName,role\nJo,Grey,teacher\nAna,Rossi,student\nBruno,Léo,student',
  ],
  ['the class first', 'Biology\tAna Rossi\nBiology\tBruno Léo'],
  ['two roles', 'Ana Rossi\tStudent\nBruno Léo\tTeacher'],
  ['quoted cells and addresses', '"Ana Rossi";ana@example.org\n"Bruno Léo";bruno@example.org'],
  ['recipients with commas', 'To: Ana Rossi <ana@example.org>, "Bruno Léo" <bruno@example.org>'],
  ['Excel’s first line', 'sep=;\nName;ID\nAna Rossi;="001"\nBruno Léo;="002"'],
  ['a Markdown table', '| Name | Class |\n| --- | --- |\n| Ana Rossi | 8A |\n| Bruno Léo | 8A |'],
  ['the columns of a PDF', '1   Ana Rossi    Ativo\n2   Bruno Léo    Ativo'],
])('%s gives the same names', (_form, text) => {
  expect(namesIn(text)).toEqual(['Ana Rossi', 'Bruno Léo']);
});

test.each([
  [['Rossi, Ana', 'De Luca, Bruno', 'Rossi, Carla']],
  [['Rossi, Ana', 'Bruno Léo', 'Carla Luz']],
  [['Page, Al', 'Rossi, Ana', 'Léo, Bruno']],
  [['Mina No', 'Ana Lista', 'Page Turner', 'Ana B.', 'Ana 2', "Seán O'Neill-Ward", '李明']],
  [['"Bob" Smith', 'Ana Rossi']],
  [['Ana', 'Bruno']],
  [['Ana Rossi']],
  [times(30, (index) => `Student ${index + 1}`)],
  [longNames(30)],
])('a plain list is taken as it is: %j', (names) => {
  expect(namesIn(names.join('\n'))).toEqual(names);
});

test('a comma parts names in a list on one line, but not the halves of one', () => {
  expect(namesIn('Ana, Bruno, Carla')).toEqual(['Ana', 'Bruno', 'Carla']);
  expect(namesIn('Rossi, Ana; Léo, Bruno')).toEqual(['Rossi, Ana', 'Léo, Bruno']);
  expect(namesIn('Rossi, Ana')).toEqual(['Rossi, Ana']);
});

test('the teacher can change the columns and the rows', () => {
  const draft = new ListDraft(decodeText(fixture('roster-extra-columns-password.csv')));
  draft.use(2, 'name');
  draft.use(0, 'id');
  draft.include(draft.table.rows[2], false);
  expect(draft.students).toEqual([{ name: 'Okafor Wren', id: 'wokafor', line: 2 }]);
});

describe('what cannot be used is refused with its cause', () => {
  test.each([
    ['a workbook', 'PK\x03\x04\0\0', /not a text file/],
    ['a huge paste', 'Ana\n'.repeat(300_000), /over 1 MB/],
    ['a whole school', 'Ana\n'.repeat(2001), /2001 lines/],
    ['a line of numbers', '1,'.repeat(600), /over 500 columns/],
  ])('%s', (_what, text, cause) => {
    expect(new ListDraft(text).problem).toMatch(cause);
  });

  test('a Windows-1252 file, but only if a name has lost a letter', () => {
    const problems = (text: string) =>
      rosterProblems(new ListDraft(decodeText(Buffer.from(text, 'latin1'))).students, []);
    expect(problems('Nº;Nome;Situação\n1;Ana Rossi;Ativo\n2;Bruno Léo;Ativo')).toEqual([
      expect.stringMatching(/^Line 3 has lost a letter.*UTF-8/),
    ]);
    expect(problems('Nº;Nome;Situação\n1;Ana Rossi;Ativo\n2;Caio Luz;Ativo')).toEqual([]);
  });
});

test('beside first names, a column that only some fill is a remark and no surname', () => {
  expect(namesIn('Ana\tDyslexia\nBob\tAsthma\nCy\t\nDi\tDiabetes')).toEqual(['Ana', 'Bob', 'Cy', 'Di']);
});
