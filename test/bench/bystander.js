// Sends one command after another between `start` and `stop`, and then reports the slowest.
import { connect } from '../../dist/client/sdk/index.js';

const room = await connect(process.argv[2]);
let isMeasuring = false;

process.on('message', async (message) => {
  isMeasuring = message === 'start';
  if (!isMeasuring) return;
  let slowest = 0;
  while (isMeasuring) {
    const began = performance.now();
    await room.send({ type: 'step' });
    slowest = Math.max(slowest, performance.now() - began);
  }
  process.send(slowest);
});
console.log('ready');
