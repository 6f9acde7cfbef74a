// The thread in which students' Python runs. It is given no key, and is served with a policy that allows it no connection
// and no `eval`. What else could reach beyond it is taken away before the first program runs.
import type { loadPyodide } from 'pyodide';
import engineUrl from 'pyodide/pyodide.asm.mjs?url';
import loaderUrl from 'pyodide/pyodide.mjs?url';
import lockFile from 'pyodide/pyodide-lock.json' with { type: 'json' };
import { PYTHON_LIMITS } from '../../../../shared/activities/code/python-source.ts';
import runner from './runner.py?raw';
import { PYODIDE_OPTIONS, startRuntime, type PythonRequest } from './runtime.ts';

/** The page's first message: the two large files, and the port by which all else goes. */
export interface Start {
  readonly engine: ArrayBuffer;
  readonly library: ArrayBuffer;
  readonly port: MessagePort;
}

const WASM_PAGE_BYTES = 65_536;

/** All that stores, connects, or starts another thread. */
const WAYS_OUT =
  'fetch XMLHttpRequest WebSocket WebSocketStream WebTransport EventSource importScripts indexedDB caches navigator ' +
  'BroadcastChannel Worker SharedWorker FontFace fonts Notification postMessage webkitRequestFileSystem ' +
  'webkitRequestFileSystemSync webkitResolveLocalFileSystemURL webkitResolveLocalFileSystemSyncURL';

function closeWaysOut(): void {
  for (let holder: object | null = self; holder; holder = Reflect.getPrototypeOf(holder))
    for (const name of WAYS_OUT.split(' ')) Reflect.deleteProperty(holder, name);
}

/** Python then raises its own MemoryError, long before the browser would close the tab. */
function limitMemory(): void {
  const { prototype } = WebAssembly.Memory;
  const grow: (this: WebAssembly.Memory, pages: number) => number = Reflect.get(prototype, 'grow');
  prototype.grow = function (pages: number): number {
    if (this.buffer.byteLength + pages * WASM_PAGE_BYTES > PYTHON_LIMITS.megabytes * 2 ** 20)
      throw new RangeError('Out of memory.');
    return grow.call(this, pages);
  };
}

async function start({ engine, library, port }: Start): Promise<void> {
  limitMemory();
  self.fetch = async (file) =>
    file instanceof URL && file.pathname.endsWith('.wasm')
      ? new Response(engine, { headers: { 'Content-Type': 'application/wasm' } })
      : new Response(library);
  const [loader, { default: createPyodideModule }] = await Promise.all(
    [loaderUrl, engineUrl].map((url) => import(/* @vite-ignore */ url)),
  );
  const load: typeof loadPyodide = loader.loadPyodide;
  const lockFileContents = JSON.stringify({ info: lockFile.info, packages: {} });
  const indexURL = new URL('.', location.href).href;
  const pyodide = await load({ ...PYODIDE_OPTIONS, indexURL, lockFileContents, createPyodideModule });
  closeWaysOut();
  const run = startRuntime(pyodide, runner);
  port.addEventListener('message', ({ data }: MessageEvent<PythonRequest>) => port.postMessage(run(data)));
  port.start();
}

addEventListener(
  'message',
  ({ data }: MessageEvent<Start>) =>
    void start(data).then(
      () => data.port.postMessage('ready'),
      () => data.port.postMessage('failed'),
    ),
  { once: true },
);
