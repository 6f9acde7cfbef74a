import { expect, test } from 'vitest';
import { pastedNames } from '../../client/host/pasted-names.ts';

test.each([
  ['a list', 'Ana Rossi\nBruno Léo\n'],
  ['Windows’ line ends, blank lines and odd spaces', '\ufeffAna\u00a0Rossi \r\n\r\n  Bruno Le\u0301o\r\n'],
  ['a numbered list', '1. Ana Rossi\n2) Bruno Léo'],
  ['a file with commas', 'Nome,Cognome,Classe\nAna,Rossi,8A\nBruno,Léo,8A'],
  ['a heading of two words, and a column of letters', 'Student Name\nAna Rossi\tF\nBruno Léo\tM'],
  ['a title', 'Classe 8A\nAna Rossi\nBruno Léo'],
  ['a column with its heading', 'Name\nAna Rossi\nBruno Léo'],
  ['several columns', 'N\tNome\tCognome\tClasse\n1\tAna\tRossi\t8A\n2\tBruno\tLéo\t8A'],
  ['quoted cells and addresses', '"Ana Rossi";ana@example.org\n"Bruno Léo";bruno@example.org'],
])('%s gives the same names', (_form, text) => {
  expect(pastedNames(text).map((name) => name.text)).toEqual(['Ana Rossi', 'Bruno Léo']);
});

test('a comma parts names only in a list on one line', () => {
  expect(pastedNames('Rossi, Ana\nLéo, Bruno')).toEqual([
    { text: 'Rossi, Ana', line: 1 },
    { text: 'Léo, Bruno', line: 2 },
  ]);
  expect(pastedNames('Ana, Bruno, Carla')).toHaveLength(3);
});
