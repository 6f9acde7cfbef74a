import type { Board } from '../../shared/games/models.ts';
import { openStep } from '../../shared/protocol/lesson-file.ts';
import type { Context, Lookups } from '../../shared/room/context.ts';
import { noLesson } from '../../shared/room/lesson.ts';
import type { Services } from '../services/services.ts';
import { authorsIn } from './history.ts';
import type { LiveRoom } from './live-room.ts';
import type { RoomWork } from './room-work.ts';
import type { SlowResults } from './slow-work.ts';

type Finders = {
  readonly [Name in keyof Lookups]: (by: Lookups[Name]['by']) => Promise<Lookups[Name]['gives']>;
};

/** How one command's decision looks things up in a room. */
export function lookUpIn(
  room: LiveRoom & { readonly work: RoomWork; homeBoard(): Promise<Board> },
  slow: SlowResults,
  { store, workers, limits }: Services,
): Context['lookUp'] {
  return (name, by) => {
    const { log, state } = room;
    const lesson = log.secrets.get('lesson');
    const finders: Finders = {
      room: async (seq) => (await log.stateAt(seq)).room,
      finished: (id) => room.record.finished(id),
      recorded: (id) => room.record.get(id),
      work: (id) => room.work.collect(id),
      authors: () => authorsIn(store, log),
      step: async (step) => {
        if (!lesson) throw noLesson();
        return workers.run(room.id, openStep, lesson, step, (await room.homeBoard()).game, limits, slow.seed);
      },
    };
    // An answer is looked up again if one of these has changed meanwhile.
    const activity = state.activities[String(by)];
    const inputs = {
      step: [lesson, state.board.game],
      work: activity?.closedAt,
      finished: activity?.results,
    };
    return slow.recall(`${name} ${by}`, Reflect.get(inputs, name), () => finders[name](by));
  };
}
