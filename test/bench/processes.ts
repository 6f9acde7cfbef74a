import { once } from 'node:events';
import { resolve } from 'node:path';
import { CLI, freePort, start } from '../support/processes.ts';
import { tempFolder } from '../support/scope.ts';

/** A Node process that answers each message with one of its own. */
export function child(args: string[]) {
  const run = start(process.execPath, args, {
    stdio: ['pipe', 'pipe', 'pipe', 'ipc'],
    cwd: import.meta.dirname,
  });
  const died = run.ended.then(({ stderr }) => new Error(`${args.join(' ')} ended:\n${stderr}`));
  async function ask(message: object) {
    run.child.send(message);
    const answer = await Promise.race([once(run.child, 'message'), died]);
    if (answer instanceof Error) throw answer;
    return answer[0];
  }
  return Object.assign(run, { ask });
}

/** A fresh server that can be asked for its CPU time and its memory. `gridroom@FOLDER` is the build in that folder. */
export async function probedServer(contender: string, { nodeFlags = [], flags = [] } = {}) {
  const [port, [, build]] = [await freePort(), contender.split('@')];
  const cli = build ? resolve(build, 'server/cli/main.js') : CLI;
  const program = contender.startsWith('gridroom')
    ? [cli, 'serve', '--host', '127.0.0.1', '--port', `${port}`, '--data', tempFolder(), ...flags]
    : ['peers.js', contender, `${port}`];
  const server = child([...nodeFlags, '--expose-gc', '--import', './probe.js', ...program]);
  await server.printed(/running|listening/);
  return { server, url: `http://127.0.0.1:${port}/` };
}
