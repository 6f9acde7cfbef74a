/** An ocean whose animals never stop: all make the same jump, from even columns to odd ones and back. */
export function movingOcean(count = 100, side = 20) {
  const spacing = Math.floor((side * side) / 2 / count);
  const animals = Array.from({ length: count }, (_, index) => {
    const cell = index * spacing * 2;
    const kind = index % 5 === 0 ? 'orca' : 'sea-lion';
    return { id: index + 1, kind, row: Math.floor(cell / side), col: cell % side, dRow: 1, dCol: 3 };
  });
  return { game: 'ocean', epoch: 0, rows: side, cols: side, animals, obstacles: [] };
}

/** The nth edit. Odd columns are free of animals, and each pass over them undoes the one before. */
export function edit(n) {
  // 30 players take turns, so each cell is always one player's, and the order in which they arrive is no matter.
  const cell = (n % 180) * 2 + 1;
  return { type: 'obstacle', row: Math.floor(cell / 20), col: cell % 20, present: n % 360 < 180 };
}
