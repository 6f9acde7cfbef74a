import { describe, expect, test, vi } from 'vitest';
import { solve } from '../../shared/games/jewels/solver.ts';
import { population } from '../../shared/games/ocean/state.ts';
import { GAMES } from '../../shared/games/registry.ts';
import { Refusal } from '../../shared/refusal.ts';
import { activityOf, begin, FINISH, freeCells, move, place, STEP } from '../support/api.ts';
import { largeOcean } from '../support/heavy.ts';
import { outcome, times, until } from '../support/scope.ts';
import { testRoom, testServer } from '../support/server.ts';

const ownOf = (player) => until(() => player.ownBoard);
const play = (board, command) => GAMES[board.game].apply(board, GAMES[board.game].decide(board, command, {}));
const runFor = (board, epochs) => times(epochs, () => STEP).reduce(play, board);

/** Each seat's best score, worked out by putting the commands that the store holds through the rules again. */
async function scoresFromLogs(store, puzzle, scoreOf) {
  const rows = await store.db
    .selectFrom('entries')
    .selectAll()
    .where('log', 'like', '%/%')
    .orderBy('seq')
    .execute();
  const scores = new Map<string, number[]>();
  for (const log of new Set<string>(rows.map((row) => row.log))) {
    const attempts = [{ board: puzzle, commands: 0 }];
    for (const row of rows.filter((each) => each.log === log && each.seq > 0)) {
      const last = attempts.at(-1);
      const command = row.author === 'clock' ? STEP : JSON.parse(row.command);
      const isPlayed = JSON.parse(row.delta).type === 'played';
      attempts.push(
        isPlayed
          ? { board: play(last.board, command), commands: last.commands + 1 }
          : (attempts[row.rewind_to] ?? last),
      );
    }
    scores.set(
      log.split('/')[2],
      attempts.flatMap((attempt) => scoreOf(attempt) ?? []),
    );
  }
  return scores;
}

describe('Rescue', () => {
  /** How many boards each commit completes, when 30 players have each placed an obstacle. */
  async function boardsInEachCommit(settings, start) {
    const room = await testRoom({ game: 'ocean', seed: 1, ...settings });
    const players = await Promise.all(times(30, () => room.join('play')));
    await room.send(begin('rescue', start));
    for (const [nth, board] of (await Promise.all(players.map(ownOf))).entries())
      await board.send(place(freeCells(board.state)[nth]));
    const statements = vi.spyOn(room.server.store.file, 'run');
    await room.send(FINISH);
    const commits = [new Set()];
    for (const [, [log] = []] of statements.mock.calls)
      if (String(log).includes('/')) commits.at(-1).add(log);
      else commits.push(new Set());
    return commits.map(({ size }) => size).filter((size) => size > 0);
  }

  test('the boards of a whole class are completed in one commit', async () => {
    expect(await boardsInEachCommit({}, {})).toEqual([30]);
  });

  test('large boards are completed in small groups, between which other rooms have their turn', async () => {
    const commits = await boardsInEachCommit({ scenario: largeOcean(500) }, { from: 'present', epochs: 10 });
    expect(Math.max(...commits)).toBeLessThanOrEqual(8);
    expect(commits.reduce((sum, boards) => sum + boards)).toBe(30);
  });

  test('with 30 players the wall stays live, and the ranking equals one recomputed from the logs', async () => {
    const room = await testRoom();
    const players = await Promise.all(times(30, () => room.join('play')));
    const [host, screen, spectator] = [
      await room.join('host'),
      await room.join('screen'),
      room.socket('watch'),
    ];
    await spectator.first('ready');
    const began = performance.now();
    await room.send(begin('rescue', { seed: 2 }));
    await Promise.all(
      players.map(async (player, index) => {
        const own = await ownOf(player);
        for (const attempt of times(index % 3, Number)) {
          await own.send({ type: 'reset' });
          for (const nth of [0, 1, 2])
            await own.send(place(freeCells(own.state)[(index * 31 + attempt * 57 + nth * 101) % 340]));
          await own.send({ type: 'play', epochsPerSecond: 20 });
          await until(() => own.state.epoch === 20);
        }
      }),
    );
    await until(() => host.wall?.tiles.filter(({ score }) => score !== null).length === 20);
    await until(() => screen.wall?.tiles.filter(({ turn }) => turn === 20).length === 20);
    expect(screen.wall.tiles.every(({ thumbnail }) => thumbnail.orca.length === 8)).toBe(true);
    expect(players[0].wall.tiles.some(({ thumbnail }) => thumbnail)).toBe(false);
    expect(spectator.all('wall-changes').length).toBeGreaterThan(2);
    expect(spectator.all('wall-changes').length).toBeLessThanOrEqual(1 + (performance.now() - began) / 500);

    await room.send(FINISH);
    const { puzzle, survivors } = activityOf(screen);
    expect(survivors.nothing).toBe(population(runFor(puzzle, 20), 'sea-lion'));
    const scores = await scoresFromLogs(room.server.store, puzzle, ({ board }) =>
      board.epoch === 20 ? population(board, 'sea-lion') : undefined,
    );
    const best = new Map(
      [...scores].flatMap(([seat, all]) => (all.length > 0 ? [[seat, Math.max(...all)]] : [])),
    );
    const { results } = (await room.get('results')).body;
    expect([results.length, new Set(best.values()).size > 2]).toEqual([30, true]);
    expect(results.slice(20)).toMatchObject(times(10, () => ({ score: null, tookPart: false, rank: 21 })));
    for (const { seat, score, rank } of results.slice(0, 20)) {
      expect([score, rank]).toEqual([
        best.get(seat),
        1 + [...best.values()].filter((other) => other > score).length,
      ]);
    }
    await until(() => players.every((player) => !player.ownBoard && player.state.epoch === 0));
  });

  test('obstacles are few and go in before the run, one undo takes back a run, and the best attempt stays', async () => {
    const room = await testRoom({ game: 'ocean', preset: 'tiny' });
    await room.send(place({ row: 5, col: 0 }));
    await room.send(begin('rescue', { from: 'present', obstacles: 1, epochs: 2 }));
    const player = await room.join('play');
    const tries = async (...commands) => {
      const codes = [];
      for (const command of commands) codes.push(await outcome(player.ownBoard.send(command)));
      return codes.filter((code) => code !== 'accepted');
    };
    expect(
      await tries(place({ row: 5, col: 0 }, false), place({ row: 1, col: 3 }), place({ row: 0, col: 1 })),
    ).toEqual(['occupied', 'no-obstacles-left']);
    expect(await tries(STEP, place({ row: 1, col: 3 }, false), STEP, STEP, move('east'))).toEqual([
      'run-started',
      'game-over',
      'wrong-game',
    ]);
    expect(await tries({ type: 'undo' })).toEqual([]);
    expect(player.ownBoard.state).toMatchObject({ epoch: 0, obstacles: { length: 2 } });
    expect(await tries({ type: 'undo' }, { type: 'undo' }, { type: 'freeze', frozen: true })).toEqual([
      'nothing-to-undo',
      'bad-command',
    ]);
    expect((await room.get('results')).body).toMatchObject({ finished: false, results: [{ score: 2 }] });
    expect((await room.get(`boards/${player.seat}`)).body.deltas.map(({ type }) => type)).toEqual([
      'obstacles',
      'epoch',
      'epoch',
    ]);
  });
});

describe('Race', () => {
  test('finishers rank by the commands of their best attempt, and the others after them by bag', async () => {
    const room = await testRoom({ game: 'jewels' }, { limits: { playerBurst: 1000 } });
    const [idle, partial, wasteful, improver] = await Promise.all(times(4, () => room.join('play')));
    await room.send(begin('race', { seed: 3 }));
    const { state: puzzle } = await ownOf(idle);
    expect([puzzle.size, puzzle.items.length]).toEqual([10, 18]);
    const route = solve(puzzle);
    const firstUse = route.findIndex(
      ({ type }, index) => type === 'use' && route.slice(0, index + 1).reduce(play, puzzle).bag.count > 0,
    );
    const atTree = route.findIndex(({ type }, index) => type === 'use' && route[index + 1].type === 'use');
    const longer = route.toSpliced(atTree, 0, route[atTree]);
    const drive = async (player, commands) => {
      for (const command of commands) await (await ownOf(player)).send(command);
    };
    await drive(partial, [...route.slice(0, firstUse + 1), { type: 'reset' }]);
    await drive(wasteful, longer);
    await drive(improver, [...longer, { type: 'retry' }, route[0], { type: 'undo' }, ...route]);
    expect(await outcome(idle.ownBoard.send({ type: 'play' }))).toBe('forbidden');

    await room.send(FINISH);
    expect((await room.get('results')).body.results).toMatchObject([
      { seat: improver.seat, rank: 1, score: route.length },
      { seat: wasteful.seat, rank: 2, score: route.length + 1 },
      { seat: partial.seat, rank: 3, score: null },
      { seat: idle.seat, rank: 4, score: null, bagValue: 0 },
    ]);
    const scores = await scoresFromLogs(room.server.store, puzzle, ({ board, commands }) =>
      board.status === 'won' ? commands : undefined,
    );
    expect(Math.min(...scores.get(improver.seat))).toBe(route.length);
  });

  test('own boards survive a restart; freeze, removal and deletion reach them; spectators have none', async () => {
    const server = await testServer();
    const room = await server.room({ game: 'jewels' });
    await room.send(begin('race', { from: 'present' }));
    const [player, other, spectator] = [
      await room.join('play'),
      await room.join('play'),
      await room.join('watch'),
    ];
    await player.ownBoard.send(move('east'));
    await server.close();
    const { store } = await testServer({ data: server.data, port: server.port });

    const back = await room.join('play', { token: player.token });
    expect([back.ownBoard.state.robot.col, other.ownBoard.state.robot.col, spectator.ownBoard]).toEqual([
      1,
      0,
      undefined,
    ]);
    const asOwn = async (key) =>
      (await room.post('commands', { board: 'own', command: move('east') }, key)).code;
    expect([
      await asOwn(room.keys.watch),
      await asOwn(room.keys.play),
      await outcome(back.send(move('east'))),
    ]).toEqual(['forbidden', 'forbidden', 'activity-running']);
    await room.send({ type: 'remove', seat: other.seat });
    await room.send({ type: 'freeze', frozen: true });
    expect([await asOwn(player.token), await asOwn(other.token)]).toEqual(['frozen', 'removed']);
    expect((await room.get('results')).body.results).toMatchObject([{ seat: player.seat }]);
    await room.delete();
    for (const table of ['logs', 'entries', 'secrets'])
      expect(await store.db.selectFrom(table).selectAll().execute()).toEqual([]);
  });

  test('if the store fails between the seals and the ranking, the outcome is unknown, and it finishes by itself', async () => {
    const room = await testRoom({ game: 'jewels' });
    const player = await room.join('play');
    await room.send(begin('race', { from: 'present' }));
    const { store } = room.server;
    const append = store.append.bind(store);
    store.append = (what) =>
      what.entries.at(-1).delta.includes('activity-finished')
        ? Promise.reject(new Refusal('unavailable', 'Nothing was changed.'))
        : append(what);
    expect(await outcome(room.send(FINISH))).toBe('timeout');
    expect(await outcome((await ownOf(player)).send(move('east')))).toBe('no-activity');
    store.append = append;
    await until(() => activityOf(player).results);
    expect((await room.get('results')).body).toMatchObject({
      finished: true,
      results: [{ seat: player.seat }],
    });
  });

  test('it ends by its timer, and a resend still gets its first answer afterwards', async () => {
    const room = await testRoom({ game: 'jewels' });
    const player = await room.join('play');
    await room.send(begin('race', { from: 'present', seconds: 3 }));
    const send = (id) => room.post('commands', { id, board: 'own', command: move('east') }, player.token);
    expect((await send('a')).body).toEqual({ seq: 1 });
    await until(() => activityOf(player)?.results);
    expect([(await send('a')).body.seq, (await send('b')).code]).toEqual([1, 'no-activity']);
    await room.send(begin('race', { from: 'present' }));
    expect([(await send('a')).body.seq, (await room.get(`boards/${player.seat}`)).body.seq]).toEqual([1, 0]);
    expect((await room.get(`boards/${player.seat}`, (await room.join('play')).token)).code).toBe('forbidden');
  });
});

describe('Predict', () => {
  test('guesses stay secret until the reveal, which runs the epochs, and points add up over rounds', async () => {
    const room = await testRoom({ game: 'ocean', preset: 'tiny' });
    const [ann, bob] = [await room.join('play'), await room.join('play')];
    const others = ['host', 'screen', 'watch', bob.token].map((role) => room.socket(role));
    await room.send(begin('predict', { animal: 2 }));
    await ann.send({ type: 'guess', guess: { row: 4, col: 2 } });
    const { seq } = await ann.send({ type: 'guess', guess: 'eaten' });
    expect((await room.join('play', { token: ann.token })).access.guess).toBe('eaten');
    for (const { first, socket, all, events } of others) {
      await first('ready');
      socket.emit('resync');
      await until(() => all('snapshot').at(-1)[0] === seq);
      expect(JSON.stringify(events)).not.toMatch(/eaten|"guess"/);
    }
    for (const command of [
      STEP,
      place({ row: 0, col: 0 }),
      { type: 'reset' },
      { type: 'play' },
      begin('rescue'),
    ]) {
      expect(await outcome(room.send(command))).toBe('activity-running');
    }
    await bob.send({ type: 'guess', guess: { row: 4, col: 2 } });
    await room.send(FINISH);
    expect((await room.state()).state.epoch).toBe(3);

    await room.send(begin('predict', { animal: 5, epochs: 1 }));
    for (const player of [ann, bob]) await player.send({ type: 'guess', guess: { row: 3, col: 3 } });
    await room.send({ type: 'rename', seat: bob.seat, name: '=cmd()\x1b[2J' });
    await room.send(FINISH);
    expect((await room.get('results.csv')).text).toBe(
      `seat,name,rank,score,took_part,attempts,mark,late\n${ann.seat},Koala,1,2,true,1,100,false\n${bob.seat},"'=cmd()\\u001b[2J",2,1,true,1,100,false\n`,
    );
    expect((await room.get('results.csv', room.keys.watch)).text).toContain(',Vega,');
  });

  test('one that ran out while nobody watched is finished by the next request', async () => {
    const room = await testRoom();
    await room.send(begin('predict', { seconds: 1 }));
    await until(async () => (await room.state()).state.epoch === 3);
    expect((await room.get('results')).body.finished).toBe(true);
  });
});

test.each([
  [begin('rescue', { obstacles: 0 }), 'bad-command', 'obstacles'],
  [begin('rescue', { minutes: 5 }), 'bad-command', 'minutes'],
  [begin('predict', { animal: 999 }), 'bad-command', 'no animal 999'],
  [begin('tag'), 'bad-command', 'activity'],
  [begin('race', { from: 'present' }), 'wrong-game', 'Race'],
  [FINISH, 'no-activity', 'No activity'],
])('%j is refused as %s', async (command, code, cause) => {
  const room = await testRoom();
  expect((await room.post('commands', { command })).body.error).toEqual({
    code,
    message: expect.stringContaining(cause),
  });
});
