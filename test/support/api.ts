import { io } from 'socket.io-client';
import { enter } from '../../client/sdk/enter.ts';
import { later, until } from './scope.ts';

/** One HTTP request, with its status and its body, parsed if it is JSON. */
export async function call(
  url: string,
  path: string,
  { key, body, method, headers }: Record<string, any> = {},
) {
  const response = await fetch(url + path, {
    method: method ?? (body === undefined ? 'GET' : 'POST'),
    headers: {
      'content-type': 'application/json',
      ...(key && { authorization: `Bearer ${key}` }),
      ...headers,
    },
    ...(body !== undefined && { body: typeof body === 'string' ? body : JSON.stringify(body) }),
    signal: AbortSignal.timeout(60_000),
  });
  const text = await response.text();
  const isJson = response.headers.get('content-type')?.includes('json');
  const parsed = isJson ? JSON.parse(text) : undefined;
  return {
    status: response.status,
    headers: response.headers,
    text,
    body: parsed,
    code: parsed?.error?.code,
  };
}

/** A room that exists, with short ways to use it through a server at `url`. */
export function roomAt(url: string, made) {
  const { id, keys } = made;
  const room = {
    ...made,
    url,
    /** The same room, through another server or a proxy. */
    via: (other: string) => roomAt(other, made),
    link: (role: string) => `${url}${role}?room=${id}#${keys[role]}`,
    get: (path: string, key = keys.host) => call(url, `api/rooms/${id}/${path}`, { key }),
    post: (path: string, body: unknown = {}, key = keys.host) =>
      call(url, `api/rooms/${id}/${path}`, { key, body }),
    put: (path: string, body: unknown, key = keys.host) =>
      call(url, `api/rooms/${id}/${path}`, { key, body, method: 'PUT' }),
    delete: (key = keys.host) => call(url, `api/rooms/${id}`, { key, method: 'DELETE' }),
    state: async (query = '') => (await room.get(`state${query}`)).body,
    /** Sends a command that has to be accepted, and gives its seq. */
    async send(command, key = keys.host) {
      const { status, body, text } = await room.post('commands', { command }, key);
      if (status !== 200) throw Object.assign(new Error(text), { code: body?.error?.code });
      return body.seq as number;
    },
    async join(role: string, options = {}) {
      const connection = await enter(room.link(role), options);
      later(() => connection.close());
      return connection;
    },
    /** A stock socket.io client, which keeps every event that it gets. */
    socket(role: string, auth = {}, options = {}) {
      const socket = io(url, {
        auth: { protocol: 2, room: id, key: keys[role] ?? role, ...auth },
        transports: ['websocket'],
        forceNew: true,
        reconnection: false,
        ...options,
      });
      later(() => socket.close());
      const events: any[][] = [];
      socket.onAny((...event) => events.push(event));
      socket.on('connect_error', (error) => events.push(['connect_error', error.data]));
      const all = (name: string) => events.filter(([event]) => event === name).map(([, ...args]) => args);
      return { socket, events, all, first: (name: string) => until(() => all(name)[0]) };
    },
  };
  return room;
}

export async function makeRoom(url: string, body: object = { game: 'ocean' }) {
  const { status, body: made, text } = await call(url, 'api/rooms', { body });
  if (status !== 201) throw new Error(text);
  return roomAt(url, made);
}

/** One figure from `/metrics`, by its name and labels. */
export async function metric(url: string, name: string) {
  const { text } = await call(url, 'metrics');
  return Number(
    text
      .split('\n')
      .find((line) => line.startsWith(`gridroom_${name} `))
      ?.split(' ')[1] ?? 0,
  );
}

/** The cells of an ocean that hold nothing. */
export function freeCells(ocean) {
  const taken = new Set([...ocean.animals, ...ocean.obstacles].map(({ row, col }) => row * ocean.cols + col));
  return [...Array(ocean.rows * ocean.cols).keys()]
    .filter((index) => !taken.has(index))
    .map((index) => ({ row: Math.floor(index / ocean.cols), col: index % ocean.cols }));
}

/** The activity that a connection has on the projector. */
export const activityOf = ({ room }) => room.activities[room.onScreen];

export const STEP = { type: 'step' } as const;
export const place = (cell, present = true) =>
  ({ type: 'obstacle', row: cell.row, col: cell.col, present }) as const;
export const move = (direction) => ({ type: 'move', direction }) as const;

export const begin = (activity, settings = {}) => ({ type: 'start-activity', activity, ...settings });
export const FINISH = { type: 'finish-activity' } as const;
export const lessonOf = (...steps) => ({ format: 'gridroom-lesson', version: 1, title: 'A lesson', steps });

/** Takes seats one after another, and connects nobody. */
export async function seatsOf(room, count: number) {
  const seats = [];
  while (seats.length < count) seats.push((await room.post('seats')).body);
  return seats;
}
