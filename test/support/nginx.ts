import { chmodSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { freePort, start } from './processes.ts';
import { program } from './programs.ts';
import { later, ROOT, tempFolder, until } from './scope.ts';

export const hasNginx = program('nginx') !== undefined;

/** A real nginx with the configuration in one of the docs. Only its ports are changed. */
export async function nginxFrom(doc: string, ports: Record<number, number>) {
  const [folder, port] = [tempFolder(), await freePort()];
  chmodSync(folder, 0o755);
  const documented = /```nginx\n([^]*?)```/
    .exec(readFileSync(join(ROOT, 'docs', doc), 'utf8'))[1]
    .replace('listen 80;', `listen 127.0.0.1:${port};`)
    .replace(/:(300\d)\b/g, (whole, given) => (given in ports ? `:${ports[given]}` : whole));
  const folders = ['client_body', 'proxy', 'fastcgi', 'uwsgi', 'scgi'].map(
    (name) => `${name}_temp_path ${name};`,
  );
  // Under root it looks up a user and a group for workers, though it has none, and its default group may not exist.
  const user = process.platform === 'linux' && process.getuid() === 0 ? 'user root;' : '';
  writeFileSync(
    join(folder, 'nginx.conf'),
    `${user} daemon off; master_process off; pid nginx.pid; events {}\nhttp { access_log off; ${folders.join(' ')}\n${documented} }`,
  );
  const nginx = start(program('nginx'), ['-p', folder, '-c', 'nginx.conf', '-e', 'stderr']);
  later(() => nginx.stop('SIGTERM'));
  const url = `http://127.0.0.1:${port}/`;
  await until(() => {
    if (nginx.hasEnded) throw new Error(nginx.stderr);
    return fetch(`${url}metrics`).catch(() => false);
  });
  return url;
}
