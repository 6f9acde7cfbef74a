import { chmodSync, cpSync, mkdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { join, relative, resolve } from 'node:path';
import { expect, test } from 'vitest';
import { makeRoom, STEP } from '../support/api.ts';
import { IS_LONG } from '../support/extent.ts';
import { CLI, freePort, start } from '../support/processes.ts';
import { onPath, program } from '../support/programs.ts';
import { ROOT, tempFolder } from '../support/scope.ts';

const NOBODY = 65_534;
const linesOf = (file: string) => readFileSync(join(ROOT, file), 'utf8').split('\n').filter(Boolean);

/** Carries out the Dockerfile's steps on this machine, with a folder for each stage, and `nobody` for the image's user. */
async function buildImage() {
  const ignored = linesOf('.dockerignore');
  const stages = new Map<string, string>();
  const image: Record<string, any> = { env: {} };
  let root = '';
  const inside = (text: string) => text.replace(/(?<=^|[ =])\/(app|data)\b/g, (path) => root + path);
  for (const line of linesOf('Dockerfile')) {
    const [step, ...words] = line.split(' ');
    const rest = inside(words.join(' '));
    if (step === 'FROM') chmodSync((root = tempFolder()), 0o755);
    if (step === 'FROM') stages.set(`--from=${words[2]}`, root);
    else if (step === 'WORKDIR') mkdirSync((image.cwd = rest));
    else if (step === 'COPY' && stages.has(words[0]))
      cpSync(stages.get(words[0]) + words[1], resolve(image.cwd, words[2]), {
        recursive: true,
        verbatimSymlinks: true,
      });
    else if (step === 'COPY') {
      const filter = (path: string) => !ignored.includes(relative(ROOT, path));
      cpSync(join(ROOT, words[0]), resolve(image.cwd, words[1]), { recursive: true, filter });
    } else if (step === 'RUN') {
      const env = {
        npm_config_prefer_offline: 'true',
        npm_config_audit: 'false',
        npm_config_local_prefix: undefined,
      };
      const { status, stderr } = await start('sh', ['-c', rest.replace('-o node', `-o ${NOBODY}`)], {
        cwd: image.cwd,
        env,
      }).ended;
      expect(status, stderr).toBe(0);
    } else if (step === 'ENV')
      Object.assign(image.env, Object.fromEntries(rest.split(' ').map((pair) => pair.split('='))));
    else if (['ENTRYPOINT', 'CMD', 'HEALTHCHECK'].includes(step))
      image[step] = JSON.parse(rest.replace(/^CMD /, ''));
    else image[step] = rest;
  }
  return image;
}

test.skipIf(!IS_LONG || process.platform !== 'linux' || process.getuid() !== 0)(
  'the Dockerfile’s steps give a server that runs as an ordinary user, keeps its rooms in the volume, and tells its health',
  { timeout: 600_000 },
  async () => {
    const image = await buildImage();
    expect(image.USER).toBe('node');
    const env = { ...image.env, PORT: `${await freePort()}`, GRIDROOM_HOST: '127.0.0.1' };
    const run = ([command, ...args]: string[]) =>
      start(command, args, { cwd: image.cwd, env, uid: NOBODY, gid: NOBODY });
    const serve = () => run([...image.ENTRYPOINT, ...image.CMD]);
    const health = async () => (await run(image.HEALTHCHECK).ended).status;

    const first = serve();
    const [, url] = await first.printed(/running at (\S+)/);
    const room = await makeRoom(url, { game: 'ocean', scenario: 'row,col,kind,dRow,dCol\n0,0,orca,1,1' });
    await room.send(STEP);
    expect([await health(), statSync(join(image.VOLUME, 'gridroom.db')).uid]).toEqual([0, NOBODY]);
    expect([(await first.stop('SIGTERM')).status, await health()]).toEqual([0, 1]);
    await serve().printed(/running at/);
    expect((await room.state()).state.epoch).toBe(1);
  },
);

test.skipIf(!onPath(['systemd-analyze']))('systemd takes the unit in the docs', async () => {
  const [, unit] = /```ini\n([^]*?)```/.exec(readFileSync(join(ROOT, 'docs/installing.md'), 'utf8'));
  const file = join(tempFolder(), 'gridroom.service');
  writeFileSync(file, unit.replace('/usr/local/bin/gridroom', CLI));
  const { status, stderr } = await start('systemd-analyze', ['verify', file]).ended;
  expect([status, stderr.split('\n').filter((line) => line.includes('gridroom'))]).toEqual([0, []]);
});

test.skipIf(!program('actionlint'))('actionlint finds no fault in the release workflow', async () => {
  const { ended } = start(program('actionlint'), ['.github/workflows/release.yml'], { cwd: ROOT });
  expect(await ended).toMatchObject({ status: 0, stdout: '' });
});
