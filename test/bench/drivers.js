// How the load speaks to each server. Viewers are bare WebSockets that only note what has arrived, so that the
// load costs the same for all; beside them, one real client of each server checks the state itself.
import { once } from 'node:events';
import { pack } from 'msgpackr';
import { io } from 'socket.io-client';
import WebSocket from 'ws';
import { Replica } from '../../dist/client/sdk/replica.js';
import { movingOcean } from './ocean.js';

async function post(url, body, key) {
  const headers = { 'content-type': 'application/json', ...(key && { authorization: `Bearer ${key}` }) };
  const response = await fetch(url, { method: 'POST', headers, body: JSON.stringify(body) });
  if (!response.ok) throw new Error(await response.text());
  return response.json();
}

async function open(url, onMessage) {
  const socket = new WebSocket(url.replace('http', 'ws'), {
    perMessageDeflate: false,
    skipUTF8Validation: true,
  });
  const viewer = { socket, arrivals: [], bytes: () => socket._socket.bytesRead };
  await new Promise((ready, fail) => {
    socket.on('error', fail).on('message', (data) => onMessage(data, viewer, ready));
    if (!url.includes('?')) socket.on('open', ready);
  });
  return viewer;
}

let lastDelta = { data: Buffer.alloc(0), seq: 0 };

/** Notes the last seq in a `delta` or a `state` event. */
function noteSeq(data, viewer) {
  const head = data.toString('latin1', 0, 24);
  if (head.startsWith('42["state"')) viewer.arrivals.push(performance.now(), parseInt(head.slice(11)));
  if (!head.startsWith('42["delta"')) return;
  // Most viewers get the same bytes, and no other server's viewers pay for decoding.
  if (!data.equals(lastDelta.data)) {
    const [, first, deltas] = JSON.parse(data.toString('latin1', 2));
    lastDelta = { data, seq: first + deltas.length - 1 };
  }
  viewer.arrivals.push(performance.now(), lastDelta.seq);
}

async function socketIoViewer(url, auth) {
  const viewer = await open(`${url}socket.io/?EIO=4&transport=websocket`, (data, { socket }, ready) => {
    if (data[0] === 0x30) socket.send(`40${JSON.stringify(auth)}`);
    else if (data[0] === 0x32) socket.send('3');
    else if (data[1] === 0x30) ready();
  });
  viewer.socket.on('message', (data) => noteSeq(data, viewer));
  let sent = 0;
  const send = (command) =>
    viewer.socket.send(`42${++sent}${JSON.stringify(['command', { id: `c${sent}`, command }])}`);
  return Object.assign(viewer, { send });
}

function stockClient(url, auth) {
  return io(url, { auth, transports: ['websocket'], forceNew: true });
}

async function gridroom(url, { players, viewers }, isSeated) {
  const { id, keys } = await post(`${url}api/rooms`, { game: 'ocean', scenario: movingOcean() });
  const as = (key) => socketIoViewer(url, { protocol: 2, room: id, key });
  // Seats are entries too, so all are taken before the load starts to count.
  const seats = [];
  while (seats.length < players + (isSeated ? viewers : 0))
    seats.push(await post(`${url}api/rooms/${id}/seats`, {}, keys.play));
  const player = () => as(seats.pop().token);
  const real = stockClient(url, { protocol: 2, room: id, key: keys.watch });
  const replica = new Replica();
  real.on('snapshot', (seq, room) => replica.replace(seq, room));
  real.on('delta', (seq, deltas) => replica.advance(seq, deltas));
  await once(real, 'ready');
  return {
    host: () => as(keys.host),
    player,
    viewer: isSeated ? player : () => as(keys.watch),
    seq: () => replica.seq,
    board: () => replica.room.board,
  };
}

async function plain(url, { name: room }) {
  const real = stockClient(url, { room });
  let latest = await once(real, 'state');
  real.on('state', (...state) => (latest = state));
  const viewer = () => socketIoViewer(url, { room });
  return { host: viewer, player: viewer, viewer, seq: () => latest[0], board: () => latest[1] };
}

async function floor(url, { name: room }) {
  const viewer = () => open(`${url}${room}`, noteSeq);
  const witness = await viewer();
  const host = async () => {
    const { socket } = await viewer();
    return { send: (command) => socket.send(JSON.stringify(command)) };
  };
  return { host, viewer, seq: () => witness.arrivals.at(-1) ?? 0 };
}

async function colyseus(url) {
  const client = new (await import('@colyseus/sdk')).Client(url);
  const real = await client.create('ocean');
  const [JOIN, DATA, STATE, PATCH] = [10, 13, 14, 15];
  // Every viewer gets the same patches, so the nth holds whatever the real client decoded from its nth.
  const seqs = [];
  await new Promise((resolve) => real.onStateChange.once(resolve));
  real.onStateChange((state) => state.seq > (seqs.at(-1) ?? 0) && seqs.push(state.seq));
  async function viewer() {
    const { processId, roomId, sessionId } = await post(`${url}matchmake/joinById/${real.roomId}`, {});

    return open(
      `${url}${processId}/${roomId}?sessionId=${sessionId}`,
      (data, { socket, arrivals }, ready) => {
        if (data[0] === JOIN) socket.send(Buffer.from([JOIN]));
        else if (data[0] === STATE) ready();
        else if (data[0] === PATCH && data.length > 2) arrivals.push(performance.now(), arrivals.length / 2);
      },
    );
  }
  async function player() {
    const listener = await viewer();
    const send = (command) =>
      listener.socket.send(Buffer.concat([Buffer.from([DATA]), pack('command'), pack(command)]));
    return Object.assign(listener, { send });
  }
  return {
    host: player,
    player,
    viewer,
    seq: () => real.state.seq ?? 0,
    seqOf: (patch) => seqs[patch],
    forget: () => (seqs.length = 0),
    board: () => ({ animals: real.state.animals.toJSON(), obstacles: [...real.state.obstacles.keys()] }),
  };
}

/** Each makes one room, and gives the ways to join it. */
export const DRIVERS = {
  gridroom: (url, work) => gridroom(url, work, false),
  'gridroom-seated': (url, work) => gridroom(url, work, true),
  colyseus,
  'colyseus-at-once': colyseus,
  'socket.io': plain,
  floor,
};
