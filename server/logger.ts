import { pino, type Logger } from 'pino';
import pretty from 'pino-pretty';

/** Logs to standard error: as JSON lines for a collector, and as plain lines on a terminal. */
export function createLogger(level: string): Logger {
  if (!process.stderr.isTTY) return pino({ level }, process.stderr);
  const colorize = !process.env['NO_COLOR'];
  return pino(
    { level },
    pretty({ destination: process.stderr, colorize, ignore: 'pid,hostname', singleLine: true }),
  );
}
