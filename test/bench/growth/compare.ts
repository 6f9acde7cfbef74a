import { once } from 'node:events';
import { join } from 'node:path';
import { start } from '../../support/processes.ts';
import { PACE_LIMITS } from '../../support/walk.ts';
import { median } from '../figures.ts';

/** The bystander sends as fast as it is answered. */
export const UNLIMITED_HOST = [
  '--limit-host-commands-per-second',
  '1000000',
  '--limit-stored-bytes-per-day',
  `${2 ** 40}`,
];
/** No limit on anybody's pace. */
export const UNPACED = PACE_LIMITS.flatMap((name) => [
  `--limit-${name.replace(/[A-Z]/g, '-$&').toLowerCase()}`,
  `${2 ** 40}`,
]);
export const SLOWEST = "Another room's slowest command, ms: at rest, and during";

/** The medians of two measurements that take turns, and of their ratio. */
export async function compare(
  label: string,
  rounds: number,
  measure: (side: 0 | 1, round: number) => Promise<number>,
) {
  const pairs = [];
  for (let round = 0; round < rounds; round++) pairs.push([await measure(0, round), await measure(1, round)]);
  return [
    label,
    median(pairs.map(([small]) => small)),
    median(pairs.map(([, large]) => large)),
    median(pairs.map(([small, large]) => large / small)),
  ];
}

/** A host in a room of its own, and a process of its own, who sends one command after another during some work. */
export async function bystanderOf(server) {
  const { links } = await server.room();
  const { child, printed } = start(
    process.execPath,
    [join(import.meta.dirname, '../bystander.js'), links.host],
    {
      stdio: ['pipe', 'pipe', 'pipe', 'ipc'],
    },
  );
  await printed(/ready/);
  return async (work: () => Promise<unknown>) => {
    child.send('start');
    await work();
    child.send('stop');
    return (await once(child, 'message'))[0];
  };
}
