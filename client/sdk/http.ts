import { Refusal, type ErrorBody } from '../../shared/refusal.ts';

const PATIENCE_MS = 15_000;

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
  { key, body, method }: Call = {},
): Promise<Response> {
  if (key !== undefined && !/^[!-~]+$/.test(key)) throw new Refusal('bad-key', 'That is not a key.');
  const response = await fetch(`${address}api/${path}`, {
    method: method ?? (body === undefined ? 'GET' : 'POST'),
    headers: {
      ...(key !== undefined && { Authorization: `Bearer ${key}` }),
      ...(body !== undefined && { 'Content-Type': 'application/json' }),
    },
    ...(body !== undefined && { body: JSON.stringify(body) }),
    signal: AbortSignal.timeout(PATIENCE_MS),
  }).catch((cause: unknown) => {
    throw new Refusal('offline', `The server at ${address} does not answer.`, { cause });
  });
  if (response.ok) return response;
  const answer = await bodyOf<{ error?: Partial<ErrorBody> } | null>(response).catch(() => null);
  const { code = 'unavailable', message = `${address} answered with status ${response.status}.` } =
    answer?.error ?? {};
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
