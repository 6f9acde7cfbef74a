/** Every error code, with the HTTP status that carries it. The codes are public: add, never rename. */
export const ERROR_STATUS = {
  'bad-request': 400,
  'bad-command': 400,
  'bad-scenario': 400,
  'bad-lesson': 400,
  'bad-roster': 400,
  'bad-link': 400,
  'bad-backup': 400,
  'wrong-game': 400,
  'unsupported-protocol': 400,
  'bad-key': 401,
  forbidden: 403,
  frozen: 403,
  locked: 403,
  removed: 403,
  'not-found': 404,
  'room-not-found': 404,
  'wrong-code': 404,
  'no-such-seat': 404,
  'no-such-request': 404,
  'no-such-entry': 404,
  'no-activity': 404,
  'no-lesson': 404,
  occupied: 409,
  'out-of-bounds': 409,
  'nothing-to-use': 409,
  'game-over': 409,
  'no-solution': 409,
  'not-your-turn': 409,
  'nothing-to-undo': 409,
  'activity-running': 409,
  'no-obstacles-left': 409,
  'run-started': 409,
  'id-reused': 409,
  expired: 409,
  'room-full': 409,
  'log-full': 409,
  'has-rooms': 409,
  'sqlite-only': 409,
  'too-large': 413,
  'rate-limited': 429,
  internal: 500,
  'room-damaged': 500,
  unavailable: 503,
  offline: 503,
  timeout: 504,
  'storage-full': 507,
} as const;

/** The stable name of a reason to say no. */
export type ErrorCode = keyof typeof ERROR_STATUS;

/** A refusal as it travels over HTTP and sockets. */
export interface ErrorBody {
  readonly code: ErrorCode;
  readonly message: string;
}

/** A "no" with its cause. Nothing has changed, unless the code is `timeout`, whose outcome is unknown. */
export class Refusal extends Error {
  override readonly name: string = 'Refusal';

  constructor(
    readonly code: ErrorCode,
    message: string,
    options?: ErrorOptions,
  ) {
    super(message, options);
  }

  toJSON(): ErrorBody {
    return { code: this.code, message: this.message };
  }
}

/** The words of anything that was thrown. */
export function messageOf(error: unknown): string {
  if (error instanceof AggregateError && !error.message) return messageOf(error.errors[0]);
  return error instanceof Error ? error.message : String(error);
}
