import { Refusal, type ErrorBody, type ErrorCode } from '../../shared/refusal.ts';

/** How long an answer may take to begin. A download may then go on for as long as it needs. */
const PATIENCE_MS = 15_000;
/** What a proxy's own answers mean. With any other, the server was not reached. */
const PROXY_CODES: Readonly<Record<number, ErrorCode>> = {
  413: 'too-large',
  429: 'rate-limited',
  504: 'timeout',
};

/** What a request to the API may carry. */
export interface Call {
  readonly method?: 'GET' | 'POST' | 'DELETE';
  readonly key?: string | undefined;
  readonly body?: unknown;
}

/** The `Error` for a refusal that came over the wire. */
export function refusalFrom({ code, message }: ErrorBody): Refusal {
  return new Refusal(code, message);
}

/** Calls the HTTP API of the server at an address. Any failure is a `Refusal`. */
export async function request(
  address: string,
  path: string,
  { key, body, method = body === undefined ? 'GET' : 'POST' }: Call = {},
): Promise<Response> {
  if (key !== undefined && !/^[!-~]+$/.test(key)) throw new Refusal('bad-key', 'That is not a key.');
  const patience = new AbortController();
  const timer = setTimeout(() => patience.abort(), PATIENCE_MS);
  const response = await fetch(`${address}api/${path}`, {
    method,
    headers: {
      ...(key !== undefined && { Authorization: `Bearer ${key}` }),
      ...(body !== undefined && { 'Content-Type': 'application/json' }),
    },
    ...(body !== undefined && { body: JSON.stringify(body) }),
    signal: patience.signal,
  })
    .catch((cause: unknown) => {
      const mayHaveApplied = patience.signal.aborted && method !== 'GET';
      throw new Refusal(mayHaveApplied ? 'timeout' : 'offline', `The server at ${address} does not answer.`, {
        cause,
      });
    })
    .finally(() => clearTimeout(timer));
  if (response.ok) return response;
  const answer = await bodyOf<{ error?: Partial<ErrorBody> } | null>(response).catch(() => null);
  const {
    code = PROXY_CODES[response.status] ?? 'unavailable',
    message = `${address} answered with status ${response.status}.`,
  } = answer?.error ?? {};
  throw refusalFrom({ code, message });
}

async function bodyOf<Body>(response: Response): Promise<Body> {
  try {
    return JSON.parse(await response.text());
  } catch (cause) {
    throw new Refusal('unavailable', `${response.url} did not answer as a Gridroom server does.`, { cause });
  }
}

/** Like {@link request}, for a route that answers with JSON. */
export async function requestJson<Answer>(address: string, path: string, call?: Call): Promise<Answer> {
  return bodyOf<Answer>(await request(address, path, call));
}
