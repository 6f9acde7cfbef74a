import type { DrawnMap } from '../../../shared/activities/code/maps.ts';
import { python } from './python/python.ts';

/** The routes of some Python, and how the last of them has ended. */
export interface Routes {
  readonly routes: string[];
  readonly hasWon: boolean;
  readonly hasTimedOut: boolean;
}

/**
 * Runs Python on some maps in their order, and by default stops at the first that it does not clear. Nothing if there is
 * no Python, or if the answer is no longer wanted.
 */
export async function routesOn(
  maps: readonly DrawnMap[],
  { source, author }: { readonly source: string; readonly author: string },
  isWanted: () => boolean,
  goesOn = false,
): Promise<Routes | undefined> {
  const routes: string[] = [];
  for (const { map } of maps) {
    const result = isWanted() ? await python.run(author, { source, map, isTraced: false }) : undefined;
    if (!result) return undefined;
    routes.push(result.route);
    const hasTimedOut = result.ending === 'timed-out' || result.error?.kind === 'memory';
    if (hasTimedOut || (result.ending !== 'won' && !goesOn)) return { routes, hasWon: false, hasTimedOut };
  }
  return { routes, hasWon: true, hasTimedOut: false };
}
