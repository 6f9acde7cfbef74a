// Every route and every command, with the largest and the oddest input that fits. Routes are read from the server's own
// router, and commands and bodies from their schemas, so a new one joins by itself. The test checks the answers, and
// the benchmark what they cost another room.
import * as z from 'zod';
import { ACTIVITY_NAMES, activityModel } from '../../shared/activities/models.ts';
import { ACTIVITIES } from '../../shared/activities/registry.ts';
import { GAME_NAMES } from '../../shared/games/models.ts';
import { GAMES } from '../../shared/games/registry.ts';
import * as schemas from '../../shared/protocol/schemas.ts';
import { seededRandom } from '../../shared/random.ts';
import { begin, call, FINISH, lessonOf, makeRoom, STEP } from './api.ts';
import { exampleOf, LARGE_VALUES, SMALL_VALUES } from './odd-values.ts';
import { times } from './scope.ts';
import { testServer } from './server.ts';

export const OWNER_KEY = 'key-of-the-walk';

/** The limits that would refuse a walk for its pace alone. */
export const PACE_LIMITS = [
  'playerBurst',
  'hostCommandsPerSecond',
  'wrongCodesPerMinute',
  'roomsPerMinute',
  'roomBytesPerHour',
  'storedBytesPerDay',
  'playerBytesPerHour',
];

/** The sizes of body that are tried for a route. The largest that it does not refuse as too large is used. */
const SIZES = [4_000_000, 490_000, 16_000];
const HOLE = '"__hole__"';

/** The routes under `/api`, as `[method, path]`. */
export async function apiRoutes() {
  let app;
  const pages = () => (request, _response, next) => ((app = request.app), next());
  await call((await testServer({ pages })).url, 'no-such-page');
  const routesOf = ({ stack }) =>
    stack.flatMap(({ route, handle }) =>
      route
        ? Object.keys(route.methods).map((method) => [method.toUpperCase(), route.path])
        : handle.stack
          ? routesOf(handle)
          : [],
    );
  return app.router.stack.filter(({ handle }) => handle.stack).flatMap(({ handle }) => routesOf(handle));
}

/** A room with a class whose names are as hard to compare as they can be, a lesson, a past and a request to come in. */
async function usedRoom(url: string, game: string, students: number) {
  const room = await makeRoom(url, { game, mode: 'friends' });
  const walkIn = (await room.post('seats')).body;
  const names = times(students, (index) =>
    `${index} ${times(38, (word) => String.fromCodePoint(0x4e00 + ((index * 38 + word) % 20_000))).join(' ')}`
      .slice(0, 80)
      .trim(),
  );
  const listed = [];
  for (let from = 0; from < students; from += 500)
    listed.push(...(await room.post('roster', { names: names.slice(from, from + 500) })).body.seats);
  await room.send({ type: 'configure', locked: false });
  await room.put('lesson', lessonOf({ prompt: 'Look' }));
  const [{ id: lesson }] = (await room.get('lessons')).body.lessons;
  if (game === 'ocean')
    for (const command of [STEP, { type: 'reset' }, begin('predict'), FINISH, STEP]) await room.send(command);
  const request = (await room.post('join-requests', { name: 'Someone' }, room.keys.play)).body.id;
  const activityId = (await room.get('activities')).body.activities[0]?.activityId ?? 'none';
  const known = {
    game,
    seat: listed[0].seat,
    activityId,
    code: room.code,
    names: ['A Newcomer'],
    command: STEP,
    challenge: 'maze',
  };
  return {
    room,
    token: walkIn.token,
    known,
    parameters: { id: room.id, seat: walkIn.seat, request, lesson },
  };
}

/** A value with each field in turn at its largest, and then replaced by each odd value. */
function variationsOf({ value, fields }, bytes: number, wrap = (inner) => inner) {
  const odd = [
    ...Object.entries(LARGE_VALUES).map(([what, make]) => ({ what, json: () => make(bytes - 400) })),
    ...SMALL_VALUES.map((json) => ({ what: json, json: () => json })),
  ];
  const filled = (holed, json) => JSON.stringify(wrap(holed)).replace(HOLE, () => json);
  return [
    { what: 'as it should be', body: () => JSON.stringify(wrap(value)) },
    ...[...fields, { name: 'unknown', largest: '1' }].flatMap(({ name, largest }) =>
      [{ what: 'its largest', json: () => largest }, ...odd].map(({ what, json }) => ({
        what: `${name}: ${what}`,
        body: () => filled({ ...value, [name]: JSON.parse(HOLE) }, json()),
      })),
    ),
  ];
}

const OBJECT_SCHEMAS = Object.values<any>(schemas).filter((each) => each instanceof z.ZodObject);

/** How a walk is taken. `share` is the part of the variations that is tried, out of 100. */
interface Plan {
  url: string;
  seed: number;
  students: number;
  share: number;
}

function sampler({ seed, share }: Plan) {
  const random = seededRandom(seed);
  return (variations) => variations.filter((_, index) => index === 0 || random(1, 100) <= share);
}

/** The bodies that a route takes, each with the largest size that it reads. */
async function bodiesOf(send, known) {
  const lesson = {
    value: lessonOf({}),
    fields: ['steps', 'title'].map((name) => ({ name, largest: JSON.stringify(times(100, () => ({}))) })),
  };
  const envelope = {
    value: { command: STEP },
    fields: ['id', 'command', 'board', 'deadline'].map((name) => ({ name, largest: '1' })),
  };
  let bytes = SIZES.at(-1);
  for (const size of SIZES.toReversed())
    if ((await send(`"${'x'.repeat(size)}"`)).status !== 413) bytes = size;
  // A route that reads no body answers nonsense as it answers anything.
  if ((await send('{')).status !== 400) return [{ what: 'any body', body: () => '{}' }];
  const taken = [];
  for (const example of [lesson, envelope, ...OBJECT_SCHEMAS.map((schema) => exampleOf(schema, known))]) {
    // It is this route's if a field that it names is found fault with by that name.
    const [{ name }] = example.fields;
    const { text } = await send(JSON.stringify({ ...example.value, [name]: [[]] }));
    if (new RegExp(`\\b${name}\\b(\\.0)?[:[]`).test(text)) taken.push(example);
  }
  const whole = Object.entries(LARGE_VALUES).map(([what, make]) => ({ what, body: () => make(bytes - 400) }));
  return [...taken.flatMap((example) => variationsOf(example, bytes)), ...whole];
}

/** The requests to every route, each as its name and the way to send it. */
export async function* walkRoutes(routes, plan: Plan) {
  const sample = sampler(plan);
  const queries = Object.entries<any>(schemas).flatMap(([name, { shape }]) =>
    name.endsWith('_QUERY') ? Object.keys(shape) : [],
  );
  // Those of the whole server go first, while it has few rooms to copy for each of them.
  for (const [method, pattern] of routes.toSorted(([, a], [, b]) => a.includes(':id') - b.includes(':id'))) {
    const { room, token, known, parameters } = await usedRoom(plan.url, 'ocean', plan.students);
    const pathWith = (odd = {}) =>
      `api${pattern.replace(/:(\w+)/g, (_, name) => odd[name] ?? parameters[name] ?? 'x')}`;
    // The owner's key opens every route that the host's does, and outlasts a renewal.
    const request = (path, body?, key = OWNER_KEY) => call(plan.url, path, { method, key, body });
    const step = (what, send) => ({ target: `${method} ${pattern}`, what, send });
    const inUrl = [
      ...SMALL_VALUES.map((json) => encodeURIComponent(json.replaceAll('"', ''))),
      '%00',
      '%E0',
      '9'.repeat(7000),
    ];

    for (const key of [room.keys.watch, room.keys.play, token, 'x'.repeat(7000), `${parameters.seat}.x`])
      yield step('another key', () => request(pathWith(), undefined, key));
    for (const [name] of pattern.matchAll(/(?<=:)\w+/g))
      for (const odd of sample(inUrl))
        yield step(`an odd :${name}`, () => request(pathWith({ [name]: odd })));
    if (method === 'GET')
      for (const query of sample([
        '',
        ...[...new Set(queries)].flatMap((name) => inUrl.map((odd) => `${name}=${odd}`)),
      ]))
        yield step(`?${query.slice(0, 30)}`, () => request(`${pathWith()}?${query}`));
    else if (method === 'DELETE') yield step('as it should be', () => request(pathWith()));
    else {
      const isPlayers = (await request(pathWith(), '{')).text.includes('takes the play key');
      const send = (body) => request(pathWith(), body, isPlayers ? token : OWNER_KEY);
      for (const { what, body } of sample(await bodiesOf(send, known))) {
        const text = body();
        yield step(what, () => send(text));
      }
    }
  }
}

/** Every command with the game or the activity that it needs. */
function commandTargets() {
  const ownersOf = (registry, listOf) =>
    Object.entries(registry).flatMap(([name, rules]) =>
      Object.keys(listOf(rules) ?? {}).map((type) => [type, name]),
    );
  const games = new Map(ownersOf(GAMES, ({ commands }) => commands));
  const activities = new Map(
    ownersOf(ACTIVITIES, ({ own }) => ({ ...own?.commands, ...own?.show?.commands })),
  );
  return [
    ...Object.entries(schemas.COMMANDS).map(([type, schema]) => {
      const during = activities.get(type);
      return {
        type,
        schema,
        during,
        game: during ? activityModel(during).game : (games.get(type) ?? GAME_NAMES[0]),
      };
    }),
    ...ACTIVITY_NAMES.map((name) => ({
      type: `start-activity ${name}`,
      schema: ACTIVITIES[name].startSchema,
      game: activityModel(name).game,
    })),
  ];
}

/** Every command, from the host and from a player, in a room that someone is watching. */
export async function* walkCommands(plan: Plan) {
  const sample = sampler(plan);
  for (const { type, schema, game, during } of commandTargets()) {
    const { room, token, known } = await usedRoom(plan.url, game, plan.students);
    const watcher = await room.join('host');
    if (during) await room.send(begin(during));
    for (const { what, body } of sample(
      variationsOf(exampleOf(schema, known), SIZES.at(-1), (command) => ({ command })),
    )) {
      const text = body();
      for (const key of [token, room.keys.host]) {
        yield { target: type, what, send: () => room.post('commands', text, key) };
        if (type.startsWith('start-')) await room.post('commands', { command: { type: 'cancel-activity' } });
      }
    }
    watcher.close();
  }
}
