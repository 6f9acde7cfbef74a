import { msg, str } from '@lit/localize';
import { Refusal } from '../../shared/refusal.ts';
import { SCENARIO_LIMITS } from '../../shared/scenario/limits.ts';

const PATIENCE_MS = 20_000;

/** The bytes at a URL. The browser fetches it, never the server. What goes wrong is thrown in plain words. */
export async function fetchScenario(url: string): Promise<Uint8Array> {
  if (!/^https?:\/\/\S+$/i.test(url))
    throw new Error(msg('Give an address that begins with http:// or https://.'));
  const patience = new AbortController();
  const timer = setTimeout(() => patience.abort(), PATIENCE_MS);
  try {
    const response = await fetch(url, { credentials: 'omit', signal: patience.signal });
    if (!response.ok)
      throw new Refusal(
        'not-found',
        msg(str`That address answered with error ${response.status}. Check it.`),
      );
    let length = 0;
    // Stops just past the limit, which is enough for the reader to refuse it.
    const limited = new TransformStream<Uint8Array, Uint8Array>({
      transform(chunk, stream) {
        length += chunk.length;
        stream.enqueue(chunk);
        if (length > SCENARIO_LIMITS.scenarioBytes) stream.terminate();
      },
    });
    return new Uint8Array(await new Response(response.body?.pipeThrough(limited)).arrayBuffer());
  } catch (cause) {
    if (cause instanceof Refusal) throw cause;
    // A browser does not tell a page which of the two it was.
    throw new Error(
      msg(
        'The browser could not read that address: either it does not answer, or its site does not let other pages read it (CORS). Open it in a new tab, then paste its text here, or save it and choose the file.',
      ),
      { cause },
    );
  } finally {
    clearTimeout(timer);
  }
}
