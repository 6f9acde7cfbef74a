// The servers that Gridroom is measured against: `node peers.js NAME PORT`. All run Gridroom's own rules.
import { createServer } from 'node:http';
import { ocean } from '../../dist/shared/games/ocean/game.js';
import { movingOcean } from './ocean.js';

const [name, port] = [process.argv[2], Number(process.argv[3])];
const listening = () => console.log('listening');
const rooms = new Map();

function roomNamed(id) {
  if (!rooms.has(id)) rooms.set(id, { board: movingOcean(), seq: 0, sockets: [] });
  return rooms.get(id);
}

function play(room, command) {
  const delta = ocean.decide(room.board, command, {});
  room.board = ocean.apply(room.board, delta);
  room.seq++;
  return delta;
}

async function colyseus(patchesAtOnce) {
  const { Room, Server } = await import('@colyseus/core');
  const { schema, t } = await import('@colyseus/schema');
  const { WebSocketTransport } = await import('@colyseus/ws-transport');
  const Animal = schema(
    { kind: t.string(), row: t.uint8(), col: t.uint8(), dRow: t.int8(), dCol: t.int8() },
    'Animal',
  );
  const State = schema({ seq: t.uint32(), animals: t.array(Animal), obstacles: t.map('boolean') }, 'State');

  class OceanRoom extends Room {
    onCreate() {
      const room = roomNamed(this.roomId);
      this.state = new State();
      for (const { id: _, ...animal } of room.board.animals)
        this.state.animals.push(new Animal().assign(animal));
      this.onMessage('command', (_client, command) => {
        play(room, command);
        this.state.seq = room.seq;
        if (command.type === 'step')
          room.board.animals.forEach(({ row, col }, index) =>
            Object.assign(this.state.animals[index], { row, col }),
          );
        else if (command.present) this.state.obstacles.set(`${command.row},${command.col}`, true);
        else this.state.obstacles.delete(`${command.row},${command.col}`);
        if (patchesAtOnce) this.broadcastPatch();
      });
    }
  }
  const server = new Server({ transport: new WebSocketTransport(), greet: false });
  server.define('ocean', OceanRoom);
  await server.listen(port, '127.0.0.1', 4096, listening);
}

async function plain() {
  const { Server } = await import('socket.io');
  const io = new Server(createServer().listen(port, '127.0.0.1', 4096, listening));
  io.on('connection', (socket) => {
    const id = socket.handshake.auth.room;
    const room = roomNamed(id);
    void socket.join(id);
    socket.emit('state', room.seq, room.board);
    socket.on('command', ({ command }) => {
      play(room, command);
      io.to(id).emit('state', room.seq, room.board);
    });
  });
}

async function floor() {
  const { WebSocketServer } = await import('ws');
  const server = createServer().listen(port, '127.0.0.1', 4096, listening);
  new WebSocketServer({ server }).on('connection', (webSocket, request) => {
    const room = roomNamed(request.url);
    room.sockets.push(request.socket);
    webSocket.on('message', (text) => {
      const { jumped } = play(room, JSON.parse(text));
      const payload = Buffer.from(`42["delta",${room.seq},["${jumped}"]]`);
      const frame = Buffer.concat([Buffer.from([0x81, payload.length]), payload]);
      for (const socket of room.sockets) socket.write(frame);
    });
  });
}

await {
  colyseus: () => colyseus(false),
  'colyseus-at-once': () => colyseus(true),
  'socket.io': plain,
  floor,
}[name]();
