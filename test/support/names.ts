import { times } from './scope.ts';

const FIRST = [
  'Maria Francesca',
  'João Guilherme',
  'Alessandro',
  'Anastasia Chiara',
  'Bartolomeo',
  'Nguyễn Thị Minh',
];
const LAST = [
  'Della Rovere Sforza',
  'de Albuquerque Cavalcanti',
  'Montefeltro-Visconti',
  'Gonçalves da Conceição',
  "D'Alessandro Piccolomini",
];

/** Made-up names that are as long as those of a real class can be. Up to 30, none is part of another. */
export function longNames(count: number) {
  return times(count, (index) => {
    const name = `${FIRST[index % FIRST.length]} ${LAST[Math.floor(index / FIRST.length) % LAST.length]}`;
    return index < 30 ? name : `${name} ${index}`;
  });
}
