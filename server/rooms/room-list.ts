import { setImmediate as nextTurn } from 'node:timers/promises';
import type { ListedRoom } from '../../shared/protocol/api.ts';
import { Refusal } from '../../shared/refusal.ts';
import { admitted } from '../../shared/room/state.ts';
import { replay } from '../log/replay.ts';
import type { Store } from '../store/store.ts';
import { ROOM_REDUCER } from './reducers.ts';

const IDS_AT_ONCE = 200;

/** A damaged room is listed too, so that it can be deleted. */
async function listed(store: Store, id: string): Promise<ListedRoom> {
  const title = (await store.secrets(id, ['title'])).get('title') ?? '';
  const head = await replay(store, id, ROOM_REDUCER).catch((error: unknown) => {
    if (!(error instanceof Refusal && error.code === 'room-damaged')) throw error;
  });
  if (!head) return { id, title, game: null, players: 0, usedAt: 0 };
  const { room } = head.state;
  return {
    id,
    title,
    lesson: room.lesson?.title,
    game: room.board.game,
    players: admitted(room).length,
    usedAt: head.time,
  };
}

/** Every room of a store, the one that was used last first. They are read one by one, and none stays in memory. */
export async function listRooms(store: Store): Promise<ListedRoom[]> {
  const rooms: ListedRoom[] = [];
  for (let ids = ['']; ids.length > 0;) {
    ids = await store.roomsAfter(ids.at(-1) ?? '', IDS_AT_ONCE);
    for (const id of ids) {
      rooms.push(await listed(store, id));
      await nextTurn();
    }
  }
  return rooms.sort((a, b) => b.usedAt - a.usedAt);
}
