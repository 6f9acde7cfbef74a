/** A system that a zip is made for, by the names that npm and Node's downloads give it. */
export interface Target {
  readonly os: 'win32' | 'darwin' | 'linux';
  readonly cpu: 'x64' | 'arm64';
  readonly nodeBuild: string;
  readonly launcher: string;
}

export const TARGETS: Readonly<Record<string, Target>> = {
  'win-x64': { os: 'win32', cpu: 'x64', nodeBuild: 'win-x64', launcher: 'Gridroom.cmd' },
  'macos-arm64': { os: 'darwin', cpu: 'arm64', nodeBuild: 'darwin-arm64', launcher: 'Gridroom.command' },
  'macos-x64': { os: 'darwin', cpu: 'x64', nodeBuild: 'darwin-x64', launcher: 'Gridroom.command' },
  'linux-x64': { os: 'linux', cpu: 'x64', nodeBuild: 'linux-x64', launcher: 'Gridroom' },
};
