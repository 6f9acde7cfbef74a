import { expect, test } from 'vitest';
import { likelyStudent } from '../../client/host/likely-student.ts';

const CLASS = ['Rossi, Anna', 'Anna Maria Rossi', 'João Souza', 'Luca Neri', 'Luca Verdi', 'Sara Gallo'].map(
  (name) => ({ seat: name, name, isOnline: name === 'Sara Gallo' }),
);

test.each([
  ['joao', 'João Souza'],
  ['NERI luca', 'Luca Neri'],
  ['Anna Rossi', 'Rossi, Anna'],
  ['anna maria', 'Anna Maria Rossi'],
  ['Luca', undefined],
  ['Lu', undefined],
  ['Luca Bianchi', undefined],
  ['Sara Gallo', undefined],
  ['?', undefined],
])('someone who types %j is proposed as %j', (typed, name) => {
  expect(likelyStudent(typed, CLASS)?.name).toBe(name);
});
