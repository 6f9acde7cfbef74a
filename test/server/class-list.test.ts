import { describe, expect, test } from 'vitest';
import { begin, call, FINISH, freeCells, place } from '../support/api.ts';
import { longNames } from '../support/names.ts';
import { outcome, times, until } from '../support/scope.ts';
import { testRoom } from '../support/server.ts';

const NAMES = longNames(30);
const UNLOCK = { type: 'configure', locked: false };

async function classRoom(options = {}) {
  const room = await testRoom({ game: 'ocean', preset: 'tiny', title: '8A' }, options);
  const cards = (await room.post('roster', { names: NAMES })).body.seats;
  const redeem = async (code) => (await call(room.url, 'api/join', { body: { code } })).body;
  const arrive = async (index) => room.join('play', { token: (await redeem(cards[index].code)).token });
  const ask = (name) => room.post('join-requests', { name }, room.keys.play);
  const statusOf = async ({ key }) => (await room.get('join-status', key)).body;
  return { room, cards, redeem, arrive, ask, statusOf };
}

const namedIn = (text: string) => NAMES.filter((name) => text.includes(name));

describe('the class list', () => {
  test('locks its room, so the join code opens no route and no socket', async () => {
    const { room, redeem } = await classRoom();
    for (const command of [begin('predict'), FINISH]) await room.send(command);
    const { key } = await redeem(room.code);
    for (const path of ['results', 'results.csv', 'state', 'activities'])
      expect((await room.get(path, key)).code, path).toBe('locked');
    expect((await room.post('seats', {}, key)).body.error.message).toContain('the code on your card');
    expect((await room.socket(key).first('connect_error'))[0].code).toBe('locked');
    expect((await room.get('door', key)).body).toEqual({ title: '8A', hasClassList: true });
  });

  test('locks it only the first time, also if a walk-in had a card before', async () => {
    const room = await testRoom();
    const host = await room.join('host');
    await room.post(`seats/${(await room.post('seats')).body.seat}/code`);
    const isLockedAfter = async (name) => {
      await room.post('roster', { names: [name] });
      await until(
        () =>
          Object.values(host.access.names).includes(name) && host.room.seats.at(-1).id in host.access.names,
      );
      await host.send({ type: 'step' });
      return host.room.settings.locked;
    };
    expect(await isLockedAfter('Ana')).toBe(true);
    await room.send(UNLOCK);
    expect(await isLockedAfter('Bruno')).toBe(false);
  });

  test('reaches no player, by any event or route, also in a room that has been unlocked', async () => {
    const { room, arrive } = await classRoom();
    await room.send(UNLOCK);
    const stranger = room.socket('play');
    await stranger.first('ready');
    const ana = await arrive(0);
    await room.send(begin('rescue', { from: 'present' }));
    await (await until(() => ana.ownBoard)).send(place(freeCells(ana.state)[0]));
    await room.send(FINISH);
    await until(() => stranger.all('names').length > 0);

    expect(namedIn(JSON.stringify(stranger.events))).toEqual([NAMES[0]]);
    expect(ana.access.names).toEqual({ [ana.seat]: NAMES[0] });
    for (const path of ['results', 'results.csv']) {
      expect(namedIn((await room.get(path, ana.token)).text), path).toEqual([NAMES[0]]);
      expect(namedIn((await room.get(path, room.keys.play)).text), path).toEqual([]);
    }
    expect(namedIn((await room.get('results.csv')).text)).toEqual(NAMES);
  });

  test('a player has the names of who is online, and of who has left but stands on the podium', async () => {
    const { room, arrive } = await classRoom();
    const [stayer, winner, loser] = [await arrive(0), await arrive(1), await arrive(2)];
    const namesOf = ({ access }) => namedIn(JSON.stringify(access.names)).join();
    await until(() => namesOf(stayer) === NAMES.slice(0, 3).join());

    const [animal] = stayer.state.animals;
    await room.send({ type: 'step' });
    const { row, col } = (await room.state()).state.animals[0];
    await room.send({ type: 'reset' });
    await room.send(begin('predict', { animal: animal.id, epochs: 1 }));
    await winner.send({ type: 'guess', guess: { row, col } });
    await loser.send({ type: 'guess', guess: { row: (row + 1) % 6, col } });
    await room.send(FINISH);
    winner.close();
    loser.close();
    await until(() => namesOf(stayer) === NAMES.slice(0, 2).join());
    expect(namedIn(JSON.stringify((await arrive(3)).access))).toEqual([NAMES[0], NAMES[1], NAMES[3]]);
  });

  test('typing a name does not tell whether it is on the list', async () => {
    const room = await testRoom({ game: 'ocean', mode: 'friends' });
    const guest = await room.join('play');
    await room.post('roster', { names: ['Ana Rossi'] });
    await guest.send({ type: 'rename', name: 'Ana Rossi' });
    expect(guest.access.names).toEqual({ [guest.seat]: 'Ana Rossi' });
    expect((await room.join('host')).access.names[guest.seat]).toBe('Ana Rossi (Koala)');
  });
});

describe('a student without a card', () => {
  test('asks, is seated as someone on the list, and that card still works', async () => {
    const { room, cards, arrive, ask, statusOf } = await classRoom();
    const [host, screen] = [await room.join('host'), room.socket('screen')];
    const request = (await ask('  typed   name ')).body;
    expect(await until(() => host.access.joinRequests)).toEqual([{ id: request.id, name: 'typed name' }]);
    expect(await statusOf(request)).toEqual({ status: 'waiting' });
    expect((await room.get('state', request.key)).code).toBe('bad-key');

    await room.post(`join-requests/${request.id}`, { seat: cards[4].seat });
    const { token } = await statusOf(request);
    const student = await room.join('play', { token });
    expect(student.access.names).toEqual({ [cards[4].seat]: NAMES[4] });
    expect((await arrive(4)).seat).toBe(student.seat);
    await until(() => !host.access.joinRequests);
    expect(host.room.seats).toHaveLength(30);
    expect(JSON.stringify(screen.events)).not.toContain('typed name');
  });

  test('is seated as a guest once, however often the host taps', async () => {
    const { room, ask, statusOf } = await classRoom();
    const request = (await ask('Visitor')).body;
    const answers = await Promise.all(times(2, () => room.post(`join-requests/${request.id}`)));
    expect(answers.flatMap(({ code }) => code ?? [])).toEqual(['no-such-request']);
    const guest = await room.join('play', { token: (await statusOf(request)).token });
    expect(guest.access.names).toEqual({ [guest.seat]: 'Visitor' });
    expect(guest.room.seats).toHaveLength(31);
    expect((await room.get('roster')).body.seats).toHaveLength(30);
  });

  test('is turned away alone, or with all who wait, and no more than 50 wait', async () => {
    const { room, ask, statusOf } = await classRoom();
    const requests = (await Promise.all(times(50, (index) => ask(`Asker ${index}`)))).map(({ body }) => body);
    expect((await ask('One more')).code).toBe('room-full');
    const turnAway = (path) =>
      call(room.url, `api/rooms/${room.id}/${path}`, { key: room.keys.host, method: 'DELETE' });
    await turnAway(`join-requests/${requests[0].id}`);
    expect(await statusOf(requests[0])).toEqual({ status: 'closed' });
    expect((await room.get('join-requests')).body.requests).toHaveLength(49);
    await turnAway('join-requests');
    expect((await room.get('join-requests')).body.requests).toEqual([]);
  });

  test('cannot be let in by a classmate, as a removed student, or with a spectator’s key', async () => {
    const { room, cards, arrive, ask } = await classRoom();
    const { id } = (await ask('Someone')).body;
    expect((await room.post(`join-requests/${id}`, {}, (await arrive(0)).token)).code).toBe('forbidden');
    await room.send({ type: 'remove', seat: cards[1].seat });
    expect((await room.post(`join-requests/${id}`, { seat: cards[1].seat })).code).toBe('no-such-seat');
    expect((await room.post('join-requests', { name: 'Fan' }, room.keys.watch)).code).toBe('forbidden');
    expect((await ask('\u200b')).body.error.message).toBe('name: give your name.');
  });

  test('has nobody to ask in a locked room that has no class list', async () => {
    const room = await testRoom();
    await room.send({ type: 'configure', locked: true });
    expect((await room.post('join-requests', { name: 'Ana' }, room.keys.play)).code).toBe('forbidden');
    expect(await outcome(room.join('play'))).toBe('locked');
  });
});

describe('a list that is given again', () => {
  const listed = async (room) => (await room.get('roster')).body.seats.map(({ name, id }) => [name, id]);

  test('adds its newcomers and the ids that were missing, and leaves the cards as they are', async () => {
    const room = await testRoom();
    const [ana] = (await room.post('roster', { names: ['Ana', { name: 'Bob', id: '2' }] })).body.seats;
    const names = [{ name: ' ANA ', id: '1' }, 'Bob', { name: 'Cy', id: '3' }];
    expect((await room.post('roster', { names })).body.seats).toMatchObject([{ name: 'Cy' }]);
    expect((await room.post('roster', { names })).body.seats).toEqual([]);
    expect(await listed(room)).toEqual([
      ['Ana', '1'],
      ['Bob', '2'],
      ['Cy', '3'],
    ]);
    expect((await room.get('roster')).body.seats[0].code).toBe(ana.code);
  });

  test('tells namesakes apart by their ids, and refuses an id that is another’s', async () => {
    const room = await testRoom();
    const names = [
      { name: 'Ana', id: '1' },
      { name: 'Ana', id: '2' },
    ];
    await room.post('roster', { names });
    expect((await room.post('roster', { names: names.toReversed() })).body.seats).toEqual([]);
    const { error } = (await room.post('roster', { names: ['Cy', { name: 'Bob', id: '2' }] })).body;
    expect(error.message).toBe('Line 2: the id "2" belongs to "Ana".');
    expect(await listed(room)).toEqual([
      ['Ana', '1'],
      ['Ana', '2'],
    ]);
  });

  test('refuses a known name with another id, which may or may not be a namesake', async () => {
    const room = await testRoom();
    await room.post('roster', { names: [{ name: 'Bob', id: '2' }] });
    const { error } = (await room.post('roster', { names: [{ name: 'Bob', id: '9' }] })).body;
    expect(error.message).toContain('"Bob" has a card with the id "2"');
  });

  test('brings a removed student back to their own seat, with a new card', async () => {
    const { room, cards, redeem } = await classRoom();
    await room.send({ type: 'remove', seat: cards[0].seat });
    const { seats } = (await room.post('roster', { names: NAMES })).body;
    expect(seats).toMatchObject([{ seat: cards[0].seat }]);
    expect((await redeem(seats[0].code)).seat).toBe(cards[0].seat);
    expect((await redeem(cards[0].code)).error).toBeDefined();
    expect(await listed(room)).toHaveLength(30);
  });

  test('can be taken back, which erases its names and ends its cards, until one of them has played', async () => {
    const { room, cards, redeem, arrive } = await classRoom();
    const takeBack = () =>
      call(room.url, `api/rooms/${room.id}/roster/latest`, { method: 'DELETE', key: room.keys.host });
    const [wrong] = (await room.post('roster', { names: [{ name: 'hunter2', id: 'dyslexia' }] })).body.seats;
    const host = await room.join('host');
    expect((await takeBack()).status).toBe(204);
    expect((await room.get('roster')).body.seats).toEqual(cards);
    expect((await redeem(wrong.code)).error).toBeDefined();
    await until(() => !JSON.stringify(host.access).includes('hunter2'));
    expect(
      JSON.stringify(await room.server.store.db.selectFrom('secrets').selectAll().execute()),
    ).not.toMatch(/hunter2|dyslexia/);
    expect((await takeBack()).code).toBe('nothing-to-undo');

    cards.push(...(await room.post('roster', { names: ['Newcomer'] })).body.seats);
    const newcomer = await arrive(30);
    await newcomer.send(place(freeCells(newcomer.state)[0]));
    expect((await takeBack()).body.error.message).toContain('have played');
    expect(await listed(room)).toHaveLength(31);
  });
});
