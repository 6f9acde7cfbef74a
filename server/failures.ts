import type { Logger } from 'pino';
import { Refusal } from '../shared/refusal.ts';

/** What to tell a client about something that was thrown. The server's own failures are logged, not told. */
export function asRefusal(error: unknown, logger: Logger): Refusal {
  if (error instanceof Refusal) return error;
  logger.error({ err: error }, 'Unexpected failure');
  return new Refusal('internal', 'The server failed unexpectedly. Its log has the cause.');
}
