import { Refusal, type ErrorBody, type ErrorCode } from '../../shared/refusal.ts';

/** How long an answer may take to begin. A download may then go on for as long as it needs. */
const PATIENCE_MS = 15_000;
/** What a proxy's own answers mean. */
const PROXY_CODES: Readonly<Record<number, ErrorCode>> = {
  413: 'too-large',
  429: 'rate-limited',
  504: 'timeout',
};
/** Node's codes for a connection that was never made. A browser gives a page no such cause. */
const NEVER_CONNECTED = /^(ECONNREFUSED|ENOTFOUND|EAI_AGAIN|UND_ERR_CONNECT_TIMEOUT)$/;

/** What a request to the API may carry. */
export interface Call {
  readonly method?: 'GET' | 'POST' | 'PUT' | 'PATCH' | 'DELETE';
  readonly key?: string | undefined;
  /** It is sent as JSON, unless it is text already, or a file. */
  readonly body?: unknown;
  /** How long the answer may take to begin, if that is longer than usual. */
  readonly patienceMs?: number;
  /** Whether it changes nothing, whatever its method. */
  readonly onlyReads?: boolean;
}

/** The `Error` for a refusal that came over the wire. */
export function refusalFrom({ code, message }: ErrorBody): Refusal {
  return new Refusal(code, message);
}

function changesSomething({ method, body, onlyReads }: Call): boolean {
  return !onlyReads && (method ? method !== 'GET' : body !== undefined);
}

/** The refusal for a request that got no answer. It says `offline` only if nothing can have changed. */
function unanswered(address: string, call: Call, failure: unknown): Refusal {
  const cause = failure instanceof Error ? failure.cause : undefined;
  const wasNeverSent = cause instanceof Error && 'code' in cause && NEVER_CONNECTED.test(String(cause.code));
  const message = `The server at ${address} does not answer.`;
  if (wasNeverSent || !changesSomething(call)) return new Refusal('offline', message, { cause: failure });
  return new Refusal('timeout', `${message} The request may or may not have been applied.`, {
    cause: failure,
  });
}

/** Calls the HTTP API of the server at an address. Any failure is a `Refusal`. */
export async function request(address: string, path: string, call: Call = {}): Promise<Response> {
  const { key, body, patienceMs = PATIENCE_MS, method = body === undefined ? 'GET' : 'POST' } = call;
  if (key !== undefined && !/^[!-~]+$/.test(key)) throw new Refusal('bad-key', 'That is not a key.');
  const patience = new AbortController();
  const timer = setTimeout(() => patience.abort(), patienceMs);
  const response = await fetch(`${address}api/${path}`, {
    method,
    headers: {
      ...(key !== undefined && { Authorization: `Bearer ${key}` }),
      ...(body !== undefined && { 'Content-Type': 'application/json' }),
    },
    ...(body !== undefined && {
      body: typeof body === 'string' || body instanceof Blob ? body : JSON.stringify(body),
    }),
    signal: patience.signal,
  })
    .catch((failure: unknown) => {
      throw unanswered(address, call, failure);
    })
    .finally(() => clearTimeout(timer));
  if (response.ok) return response;

  const answer: { error?: Partial<ErrorBody> } | null = await response
    .text()
    .then(JSON.parse)
    .catch(() => null);
  // A proxy also answers 502 when the server has taken the request and died before its answer.
  const isUnknown = response.status >= 500 && changesSomething(call);
  const {
    code = PROXY_CODES[response.status] ?? (isUnknown ? 'timeout' : 'unavailable'),
    message = `${address} answered with status ${response.status}.`,
  } = answer?.error ?? {};
  throw refusalFrom({ code, message });
}

/** Like {@link request}, for a route that answers with JSON. */
export async function requestJson<Answer>(address: string, path: string, call: Call = {}): Promise<Answer> {
  const response = await request(address, path, call);
  const text = await response.text().catch((failure: unknown) => {
    throw unanswered(address, call, failure);
  });
  try {
    return JSON.parse(text);
  } catch (cause) {
    throw new Refusal('unavailable', `${response.url} did not answer as a Gridroom server does.`, { cause });
  }
}
