import { launch as launchFirefox } from 'puppeteer-core';
import { launch } from './browser.ts';
import { freePort, start } from './processes.ts';
import { program } from './programs.ts';
import { later, tempFolder, until } from './scope.ts';

/** One window of some browser, with the little that all three drivers have in common. */
export interface Window {
  open(url: string): Promise<unknown>;
  /** Runs the body of a function in the page, and gives what it returns. */
  run(script: string): Promise<any>;
  /** A real click with the mouse. */
  clickAt(x: number, y: number): Promise<unknown>;
  type(text: string): Promise<unknown>;
  press?(key: string): Promise<unknown>;
}

function windowOf(page): Window {
  return {
    open: (url) => page.goto(url),
    run: (script) => page.evaluate(`(() => { ${script} })()`),
    clickAt: (x, y) => page.mouse.click(x, y),
    type: (text) => page.keyboard.type(text),
    press: (key) => page.keyboard.press(key),
  };
}

async function firefox(): Promise<Window> {
  const browser = await launchFirefox({
    browser: 'firefox',
    executablePath: program('firefox'),
    defaultViewport: { width: 450, height: 700 },
    env: { ...process.env, HOME: tempFolder() },
    // Every name leads to this machine, so that nothing that Firefox asks for by itself leaves it.
    extraPrefsFirefox: { 'network.dns.forceResolve': '127.0.0.1', 'network.proxy.type': 0 },
  });
  later(() => browser.close());
  return windowOf(await browser.newPage());
}

async function webkit(): Promise<Window> {
  const display = start(program('xvfb'), [
    '-displayfd',
    '1',
    '-nolisten',
    'tcp',
    '-screen',
    '0',
    '1280x1024x24',
  ]);
  later(() => display.stop('SIGTERM'));
  const env = {
    DISPLAY: `:${(await display.printed(/^(\d+)\n/))[1]}`,
    LANG: 'en_US.UTF-8',
    HOME: tempFolder(),
    no_proxy: '*',
  };
  const port = await freePort();
  const driver = start(program('webkit'), ['--host=127.0.0.1', `--port=${port}`], { env, detached: true });
  // The browser and its own processes are in the driver's group.
  later(() => process.kill(-Number(driver.child.pid), 'SIGKILL'));
  const ask = async (path: string, body?: object) => {
    const request = {
      method: body ? 'POST' : 'GET',
      body: JSON.stringify(body),
      signal: AbortSignal.timeout(60_000),
    };
    const { value } = await (await fetch(`http://127.0.0.1:${port}/${path}`, request)).json();
    if (value?.error) throw new Error(`${value.error}: ${value.message}`);
    return value;
  };
  await until(() => ask('status').catch(() => false));
  const { sessionId } = await ask('session', { capabilities: {} });
  const send = (path: string, body: object) => ask(`session/${sessionId}/${path}`, body);
  const act = (type: string, actions: object[]) =>
    send('actions', { actions: [{ id: type, type, actions }] });
  return {
    open: (url) => send('url', { url }),
    run: (script) => send('execute/sync', { script, args: [] }),
    clickAt: (x, y) =>
      act('pointer', [
        { type: 'pointerMove', x: Math.round(x), y: Math.round(y) },
        { type: 'pointerDown', button: 0 },
        { type: 'pointerUp', button: 0 },
      ]),
    type: (text) =>
      act(
        'key',
        Array.from(text).flatMap((value) => [
          { type: 'keyDown', value },
          { type: 'keyUp', value },
        ]),
      ),
  };
}

/** The three engines: whether each is installed, and how to open a window of it. */
export const ENGINES = {
  Chromium: {
    isThere: !!program('chromium'),
    open: async () =>
      windowOf(await (await launch()).visit('about:blank', { viewport: { width: 450, height: 700 } })),
  },
  Firefox: { isThere: !!program('firefox'), open: firefox },
  WebKit: { isThere: !!program('webkit') && !!program('xvfb'), open: webkit },
};

/** What a person does, in terms of one window. A page that is still loading has nothing to find yet. */
export function personAt(window: Window, withinMs?: number) {
  const find = (script: string) => until(() => window.run(script).catch(() => undefined), withinMs);
  return {
    sees: (text: string) => find(`return document.body.innerText.includes(${JSON.stringify(text)})`),
    async clicks(selector: string, text = '') {
      const { x, y } = await find(`
        const element = [...document.querySelectorAll(${JSON.stringify(selector)})].find((each) => each.textContent.includes(${JSON.stringify(text)}));
        element.scrollIntoView({ block: 'center' });
        const { left, top, width, height } = element.getBoundingClientRect();
        const point = { x: left + width / 2, y: top + height / 2 };
        // What has only just appeared may still be moving into place.
        const isSettled = window.lastPoint === JSON.stringify(point);
        window.lastPoint = JSON.stringify(point);
        return isSettled && width > 0 && element.contains(document.elementFromPoint(point.x, point.y)) && point;`);
      await window.clickAt(x, y);
    },
    /** Waits until sprites have been painted on the board. */
    seesFigures: () =>
      find(`
        const canvas = document.querySelector('canvas.figures');
        return canvas.width > 200 && canvas.getContext('2d').getImageData(0, 0, canvas.width, canvas.height).data.some(Boolean);`),
  };
}
