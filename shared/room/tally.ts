import type { GameCommand } from '../games/models.ts';
import type { Vote } from './state.ts';

/** The votes for one command. */
export interface Count {
  readonly command: GameCommand;
  readonly votes: number;
}

/** The choices of a round, the winner first. A tie goes to the choice with the earliest standing vote. */
export function tally({ ballots }: Vote): Count[] {
  const counts = new Map<string, Count>();
  for (const { command } of ballots) {
    const choice = JSON.stringify(command);
    counts.set(choice, { command, votes: (counts.get(choice)?.votes ?? 0) + 1 });
  }
  return [...counts.values()].sort((a, b) => b.votes - a.votes);
}
