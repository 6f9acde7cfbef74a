// The zips that `npm run package` makes, and a teacher's first day with one.
import { mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from 'vitest';
import { activityOf, begin, call, FINISH, makeRoom } from './api.ts';
import {
  enrol,
  finish,
  gradebookRows,
  RACE,
  RESCUE,
  saving,
  start as startActivity,
  STRAIGHT,
  TWO_HUNTS,
  TWO_JEWELS,
} from './class.ts';
import { freePort, start } from './processes.ts';
import { program } from './programs.ts';
import { ROOT, tempFolder, until } from './scope.ts';

/** Runs `npm run package` on the present build. */
export async function packageFor(target: string, flags: string[], env = {}) {
  const out = tempFolder();
  const args = ['--import', 'tsx', '.config/package/main.ts', '--target', target, '--out', out, ...flags];
  const ended = await start(process.execPath, args, { cwd: ROOT, env }).ended;
  return { ...ended, zip: readdirSync(out).map((name) => join(out, name))[0] };
}

/** Unpacks a zip among spaces and accents, and gives its one folder. */
export async function unpacked(zip: string, within = tempFolder()) {
  const place = join(within, 'Área de trabalho (3ª) & più');
  mkdirSync(place);
  expect((await start(program('unzip'), ['-q', zip, '-d', place]).ended).status).toBe(0);
  const [folder, ...others] = readdirSync(place);
  expect(others).toEqual([]);
  return join(place, folder);
}

/** Plays a Race by a shell's own commands, so that it needs no other language. */
const BOTS = {
  'bot.cmd': '@echo off\r\nset /p state=\r\necho dgddg\r\nset /p state=\r\n',
  'bot.sh': '#!/bin/sh\nread -r state && echo dgddg && read -r state\nexit 0\n',
};

const hasName = (data: string) =>
  readdirSync(data, { recursive: true, withFileTypes: true }).some(
    (entry) =>
      entry.isFile() &&
      /\.db/.test(entry.name) &&
      !entry.name.endsWith('-shm') &&
      readFileSync(join(entry.parentPath, entry.name)).includes('Ana Conceição'),
  );

/** What differs between systems. Each of `launch` and `gridroom` gives what the program has printed so far. */
export interface System {
  readonly data: string;
  readonly bot: keyof typeof BOTS;
  launch(folder: string, flags: string[]): { printed(pattern: RegExp): Promise<string[]> };
  gridroom(folder: string, args: string[]): { printed(pattern: RegExp): Promise<string[]> };
  kill(pid: number): unknown;
}

/** Starts by the launcher, teaches, is killed, starts again from another copy, and deletes the room and restores it. */
export async function teachFrom(folder: string, newerFolder: string, system: System) {
  const port = await freePort();
  const flags = ['--host', '127.0.0.1', '--port', `${port}`];
  const pid = () => JSON.parse(readFileSync(join(system.data, 'running.json'), 'utf8')).pid;
  const [, url] = await system
    .launch(folder, flags)
    .printed(/To stop, close it[^]*running at (\S+)[^]*Data: /);
  const owner = readFileSync(join(system.data, 'owner-key'), 'utf8').trim();
  const script = /src="\.\/(.*?)"/.exec((await call(url, 'owner')).text)[1];
  expect((await call(url, script, { headers: { 'accept-encoding': 'gzip, br' } })).text).toContain('import(');

  const room = await makeRoom(url, { ...TWO_HUNTS, mode: 'class', title: 'Turma 3ª' });
  const [ana, zoe] = await enrol(room, ['Ana Conceição', 'Zoë']);
  const [host, phone] = [await room.join('host'), await room.join('play', { token: ana.token })];
  const rescue = await startActivity(room, RESCUE);
  for (const command of saving(2)) await (await until(() => phone.ownBoard)).send(command);
  await zoe.play(rescue, saving(1));
  await finish(room, rescue);

  writeFileSync(join(folder, system.bot), BOTS[system.bot], { mode: 0o755 });
  const bot = system.gridroom(folder, [
    'bot',
    room.link('play'),
    '--token',
    zoe.token,
    '--',
    `./${system.bot}`,
  ]);
  await bot.printed(/Seated as/);
  await ana.play(await startActivity(room, RACE, TWO_JEWELS), STRAIGHT);
  await bot.printed(/Commands: 5/);
  await host.send(FINISH);
  await host.send(begin('arena', { seconds: 600 }));
  const marks = await gradebookRows(room);
  expect(marks).toEqual([
    expect.stringMatching(/Ana Conceição,100,100,100/),
    expect.stringMatching(/Zoë,50,100,75/),
  ]);

  expect((await system.launch(folder, flags).printed(/already running at (\S+),/))[1]).toBe(url);
  await system.kill(pid());
  await until(() => host.status !== 'live');
  await system.launch(newerFolder, flags).printed(/Data: /);
  await until(() => host.status === 'live' && phone.status === 'live', 60_000);
  expect([activityOf(host).kind, await gradebookRows(room)]).toEqual(['arena', marks]);

  await system.gridroom(folder, ['backup', 'copy.db']).printed(/Backed up/);
  const headers = { authorization: `Bearer ${owner}` };
  const saved = Buffer.from(await (await fetch(`${url}api/backup`, { headers })).arrayBuffer());
  for (const backup of [saved, readFileSync(join(folder, 'copy.db'))])
    expect(backup.includes('Ana Conceição')).toBe(true);
  const deleteRoom = async () => {
    expect((await room.delete(owner)).status).toBe(204);
    await until(() => !hasName(system.data));
  };
  await deleteRoom();
  const restored = await fetch(`${url}api/backup`, { method: 'PUT', headers, body: saved });
  expect([await restored.json(), await gradebookRows(room)]).toEqual([{ rooms: 1 }, marks]);
  await deleteRoom();
  await system.kill(pid());
  return { url, owner };
}
