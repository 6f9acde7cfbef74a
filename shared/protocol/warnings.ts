import { isUnwinnable, type Opening } from '../games/registry.ts';
import type { Warning } from './api.ts';

/** What is doubtful about a board that was accepted. It may run the solver, and so be slow. */
export function warningsOf({ board, unread }: Pick<Opening, 'board' | 'unread'>): Warning[] {
  const warnings = unread.map(({ line, message }): Warning => ({ code: 'unread-line', message, line }));
  if (isUnwinnable(board))
    warnings.push({
      code: 'no-solution',
      message: 'No winning route was found on this map. You can still play it.',
    });
  return warnings;
}
