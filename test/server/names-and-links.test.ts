import { describe, expect, test } from 'vitest';
import { parseLink } from '../../client/sdk/link.ts';
import { call } from '../support/api.ts';
import { until } from '../support/scope.ts';
import { testRoom, testServer } from '../support/server.ts';

describe('typed names', () => {
  async function shown(...typed: string[]) {
    const room = await testRoom({ game: 'ocean', mode: 'friends' });
    const players = [];
    for (const name of typed) {
      players.push(await room.join('play'));
      await players.at(-1).send({ type: 'rename', name });
    }
    const { names } = (await room.join('screen')).access;
    return players.map(({ seat }) => names[seat]);
  }

  test('two equal ones are both accepted, and told apart', async () => {
    expect(await shown('João', 'Ana', 'joao')).toEqual(['João (Koala)', 'Ana', 'joao (Mango)']);
  });

  test('nobody passes for the host, in any language or with letters that look alike', async () => {
    const typed = ['Host', 'H0ST', 'Hоst', 'the host', 'Anfitriao', 'H o s t'];
    for (const [index, name] of (await shown(...typed)).entries())
      expect(name).toMatch(new RegExp(`^${typed[index]} \\(\\w+\\)$`));
  });

  test('nor for someone who has been told apart', async () => {
    expect(await shown('Ana (Vega)', 'Ana', 'Ana')).toEqual([
      'Ana (Vega) (Koala)',
      'Ana (Vega)',
      'Ana (Mango)',
    ]);
  });

  test('nor for a classmate who has yet to arrive under that generated name', async () => {
    const room = await testRoom({ game: 'ocean', mode: 'friends' });
    const first = await room.join('play');
    await first.send({ type: 'rename', name: 'Vega' });
    await room.join('play');
    await until(() => first.access.names[first.seat] === 'Vega (Koala)');
  });
});

describe('a link that a chat or mail program has touched', () => {
  const LINK = 'http://school.test/sim/play?room=abc123#Key_1-x';

  test.each([
    `${LINK}.`,
    `<${LINK}>`,
    `(${LINK}),`,
    LINK.replace('#', '%23'),
    LINK.replace('#', '%2523'),
    `${LINK}?utm_source=chat`,
    LINK.replace('#', '&fbclid=9#'),
    LINK.replace('?', '/?'),
    `${LINK}%20`,
    `${LINK}.See`,
  ])('%s is the same link', (touched) => expect(parseLink(touched)).toEqual(parseLink(LINK)));

  test('an old key opens its room without the dash and underscore that it ended in', async () => {
    const room = await testRoom();
    const stem = 'a'.repeat(22);
    await room.post('host-key', { key: `${stem}-_` });
    expect((await room.get('state', stem)).status).toBe(200);
    expect((await room.get('state', stem.slice(1))).code).toBe('bad-key');
  });

  test.for([
    ['join/', '../join'],
    ['join%23ACD234', './join#ACD234'],
    ['Play/?room=abc', '../play?room=abc'],
    ['acd234', './join#acd234'],
    [').', './'],
  ])('/%s leads to %s', async ([path, meant]) => {
    const response = await fetch((await testServer()).url + path, { redirect: 'manual' });
    expect(response.headers.get('location')).toBe(meant);
  });

  test('a browser gets a page in its language, and a program still gets JSON', async () => {
    const { url } = await testServer();
    const headers = { accept: 'text/html,application/xhtml+xml,*/*;q=0.8', 'accept-language': 'it-IT' };
    for (const path of ['no/such/page', 'api/rooms/abc/state', 'assets/%E0'])
      expect((await call(url, path, { headers })).text).toContain('Entra con un codice');
    expect((await call(url, 'no/such/page')).code).toBe('not-found');
    const asJava = { accept: 'text/html, image/gif, image/jpeg, */*; q=0.2' };
    expect((await call(url, 'api/rooms/abc/state', { headers: asJava })).code).toBe('bad-key');
  });
});
