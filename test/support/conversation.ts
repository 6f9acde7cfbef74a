import { until } from './scope.ts';

/** Events that go by the clock are left out, since they have no fixed place. */
const EVENTS = ['access', 'names', 'snapshot', 'delta', 'own', 'own-delta', 'ready', 'refused', 'bye'];

/**
 * Says each frame of a script to a server, by plain long-polling and with no client library, and gives the answers,
 * refusals and these events that came back until the one that the script waits for.
 */
export async function converse(url: string, script: { say: string; until: string }[], events = EVENTS) {
  const known = new RegExp(`^(43|44|42\\["(${events.join('|')})")`);
  const endpoint = `${url}socket.io/?EIO=4&transport=polling`;
  const { sid } = JSON.parse((await (await fetch(endpoint)).text()).slice(1));
  const heard = [];
  for (const line of script) {
    await fetch(`${endpoint}&sid=${sid}`, { method: 'POST', body: line.say });
    await until(async () => {
      const frames = (await (await fetch(`${endpoint}&sid=${sid}`)).text()).split('\x1e');
      for (const frame of frames.filter((each) => known.test(each))) {
        const [, type, json] = /^(\d+)(.*)$/s.exec(frame);
        heard.push([type, JSON.parse(json)]);
      }
      return frames.some((frame) => frame.startsWith(line.until));
    });
  }
  await fetch(`${endpoint}&sid=${sid}`, { method: 'POST', body: '1' });
  return heard;
}
