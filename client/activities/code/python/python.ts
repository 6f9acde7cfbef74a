import engineUrl from 'pyodide/pyodide.asm.wasm?url';
import libraryUrl from 'pyodide/python_stdlib.zip?url';
import { PYTHON_LIMITS } from '../../../../shared/activities/code/python-source.ts';
import { Signal } from '../../../sdk/signal.ts';
import type { PythonRequest, PythonResult } from './runtime.ts';
import type { Start } from './worker.ts';
import workerUrl from './worker.ts?worker&url';

/** About the size of the two files, unpacked. A response says only how large it is packed. */
const DOWNLOAD_BYTES = 12_200_000;
const START_WITHIN_MS = 120_000;

const TIMED_OUT: PythonResult = {
  ending: 'timed-out',
  steps: [],
  poses: [],
  route: '',
  printed: '',
  error: null,
  line: 0,
};

/** A worker that has started, and whose programs it has run. */
interface Thread {
  readonly worker: Worker;
  readonly port: MessagePort;
  author?: string;
}

/** The worker's next message. Nothing if it fails, or takes too long. */
function nextMessage<Message>({ worker, port }: Thread, withinMs: number): Promise<Message | undefined> {
  const stop = new AbortController();
  return new Promise<Message | undefined>((resolve) => {
    const timer = setTimeout(() => resolve(undefined), withinMs);
    stop.signal.addEventListener('abort', () => clearTimeout(timer));
    port.addEventListener('message', ({ data }: MessageEvent<Message>) => resolve(data), {
      signal: stop.signal,
    });
    const onError = (event: Event): void => {
      // It is handled here, and is no error of the page's.
      event.preventDefault();
      resolve(undefined);
    };
    worker.addEventListener('error', onError, { signal: stop.signal });
  }).finally(() => stop.abort());
}

/** This page's Python. It is downloaded when it is first needed, and runs one program at a time. */
class Python {
  /** With `offline` it could not be downloaded, and the next run tries again. */
  status: 'idle' | 'downloading' | 'starting' | 'ready' | 'offline' | 'unsupported' = 'idle';
  /** How much has been downloaded, from 0 to 1. */
  progress = 0;
  readonly changed = new Signal();
  #thread: Promise<Thread | undefined> | undefined;
  #queue: Promise<unknown> = Promise.resolve();

  /** Gets ready for a first run. */
  prepare(): Promise<Thread | undefined> {
    return (this.#thread ??= this.#start());
  }

  /** Nothing if there is no Python to run it. A program may have tampered with its worker, so no other author's runs there. */
  run(author: string, request: PythonRequest): Promise<PythonResult | undefined> {
    const done = this.#queue.then(async () => {
      const used = await this.prepare();
      if (used && (used.author ?? author) !== author) this.#replace(used);
      const thread = used && (await this.prepare());
      if (!thread) return undefined;
      thread.author = author;
      thread.port.postMessage(request);
      const result = await nextMessage<PythonResult>(thread, PYTHON_LIMITS.seconds * 1000);
      // Memory that has been taken is never given back.
      if (!result || result.error?.kind === 'memory') this.#replace(thread);
      return result ?? TIMED_OUT;
    });
    this.#queue = done.catch(() => {});
    return done;
  }

  #replace({ worker }: Thread): void {
    worker.terminate();
    this.#thread = this.#start();
  }

  #set(status: Python['status']): undefined {
    this.status = status;
    this.changed.emit();
  }

  #offline(): undefined {
    this.#thread = undefined;
    return this.#set('offline');
  }

  async #download(url: string): Promise<ArrayBuffer> {
    const response = await fetch(url);
    if (!response.ok) throw new Error(`The server answered ${response.status}.`);
    const reader = response.clone().body?.getReader();
    for (let piece; (piece = (await reader?.read())?.value); this.changed.emit())
      this.progress = Math.min(1, this.progress + piece.length / DOWNLOAD_BYTES);
    return response.arrayBuffer();
  }

  async #start(): Promise<Thread | undefined> {
    if (!('WebAssembly' in self)) return this.#set('unsupported');
    this.progress = 0;
    this.#set('downloading');
    const files = await Promise.all([this.#download(engineUrl), this.#download(libraryUrl)]).catch(
      () => undefined,
    );
    if (!files) return this.#offline();
    // Pyodide would only wait for ever on a browser that is too old for it.
    if (!WebAssembly.validate(files[0])) return this.#set('unsupported');
    this.#set('starting');
    const { port1: port, port2 } = new MessageChannel();
    const thread = { worker: new Worker(workerUrl, { type: 'module' }), port };
    port.start();
    thread.worker.postMessage({ engine: files[0], library: files[1], port: port2 } satisfies Start, [
      ...files,
      port2,
    ]);
    const answer = await nextMessage<string>(thread, START_WITHIN_MS);
    if (answer === 'ready') {
      this.#set(answer);
      return thread;
    }
    thread.worker.terminate();
    return this.#offline();
  }
}

/** The one Python of a page. */
export const python = new Python();
