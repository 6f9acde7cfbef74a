import { pino, type Logger } from 'pino';
import pretty from 'pino-pretty';
import { Refusal } from '../../shared/refusal.ts';

/** Logs to standard error: as JSON lines for a collector, and as plain lines on a terminal. */
export function createLogger(level: string): Logger {
  // When the terminal has been closed, the last lines are lost, and the shutdown still has to reach its end.
  process.stderr.on('error', () => {});
  if (!process.stderr.isTTY) return pino({ level }, process.stderr);
  const colorize = !process.env['NO_COLOR'];
  return pino(
    { level },
    pretty({ destination: process.stderr, colorize, ignore: 'pid,hostname', singleLine: true }),
  );
}

/** What to tell a client about something that was thrown. The server's own failures are logged, not told. */
export function asRefusal(error: unknown, logger: Logger): Refusal {
  if (error instanceof Refusal) return error;
  logger.error({ err: error }, 'Unexpected failure');
  return new Refusal('internal', 'The server failed unexpectedly. Its log has the cause.');
}
