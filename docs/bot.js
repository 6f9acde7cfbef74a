import { connect } from 'gridroom/client';

// Guards an ocean: whenever an orca is about to land on an empty cell, it puts an obstacle there.
const room = await connect(process.argv[2]);
const wrap = (value, size) => ((value % size) + size) % size;
let guardedEpoch;

function guard() {
  const { epoch, rows, cols, animals } = room.state;
  if (epoch === guardedEpoch) return;
  guardedEpoch = epoch;
  for (const orca of animals.filter(({ kind }) => kind === 'orca')) {
    const cell = { row: wrap(orca.row + orca.dRow, rows), col: wrap(orca.col + orca.dCol, cols) };
    room.send({ type: 'obstacle', ...cell, present: true }).then(
      () => console.log(`Epoch ${epoch}: blocked (${cell.row}, ${cell.col})`),
      (refusal) => console.log(`Epoch ${epoch}: ${refusal.code}`),
    );
  }
}

room.subscribe(guard);
guard();
