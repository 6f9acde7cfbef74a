import type { ActivityState, Work } from '../../shared/activities/models.ts';
import type { Standing } from '../../shared/activities/scores.ts';
import { lineForOwner } from '../../shared/room/privacy.ts';
import { scoresOf, standingsOf } from '../../shared/room/standings.ts';
import { activityOnScreen } from '../../shared/room/state.ts';
import type { Room } from '../rooms/room.ts';
import type { BroadcastGroup } from './broadcast-group.ts';
import { Message } from './message.ts';
import type { Viewer } from './viewer.ts';
import { drawWalls } from '../rooms/wall-drawing.ts';
import { WallSeries } from './wall-series.ts';

const WALL_EVERY_MS = 500;

/** Sends each role its wall of the activity on the projector, and each player their own line. */
export class WallFeed {
  readonly #series = { host: new WallSeries(), audience: new WallSeries(), players: new WallSeries() };
  #latest: { readonly activityId: string; readonly lines: ReadonlyMap<string, Standing> } | undefined;
  #isStale = true;
  #sentAt = -Infinity;

  constructor(
    private readonly room: Room,
    private readonly players: BroadcastGroup,
    private readonly spectators: BroadcastGroup,
  ) {}

  /** The room, or somebody's work, has changed. */
  notify(): void {
    this.#isStale = true;
  }

  /** Sends a viewer the wall, building on nothing that it was told before. */
  greet(viewer: Viewer): void {
    viewer.wall = undefined;
    viewer.standing = '';
    this.#send(viewer);
  }

  pulse(now: number): void {
    if (!this.#isStale || now - this.#sentAt < WALL_EVERY_MS) return;
    const { work: all, state } = this.room;
    const [activity, work] = [activityOnScreen(state), all.in(state.onScreen)];
    // A ranking with players missing would be wrong.
    if (work && !all.isComplete(work)) return;
    this.#isStale = false;
    if (!activity) {
      this.#latest = undefined;
      for (const series of Object.values(this.#series)) series.clear();
      return;
    }
    const changed = this.#publish(activity, work?.bySeat ?? new Map());
    if (changed.host) this.#sentAt = now;
    this.players.forEach(this.#send);
    if (!changed.audience) return;
    this.spectators.lastSentAt = now;
    this.spectators.forEach(this.#send);
  }

  /** Draws the walls, and says which have changed. */
  #publish(activity: ActivityState, work: ReadonlyMap<string, Work>): { host: boolean; audience: boolean } {
    const { state, moment } = this.room;
    const standings = standingsOf(state, activity, scoresOf(state, activity, work, moment));
    this.#latest = { activityId: activity.id, lines: new Map(standings.map((line) => [line.seat, line])) };
    const { host, audience, players } = drawWalls(state, activity, standings, work);
    this.#series.players.publish(players);
    return { host: this.#series.host.publish(host), audience: this.#series.audience.publish(audience) };
  }

  readonly #send = (viewer: Viewer): void => {
    const { role, seat } = viewer.actor;
    const { activityId = '', lines } = this.#latest ?? {};
    const line = seat !== null && lines?.get(seat);
    // It comes first, so that whoever has the results has their own.
    if (line) {
      const message = Message.of('standing', activityId, lineForOwner(line));
      const text = message.packet.toString();
      if (text !== viewer.standing) viewer.send(message);
      viewer.standing = text;
    }
    this.#series[role === 'host' ? 'host' : role === 'play' ? 'players' : 'audience'].update(viewer);
  };
}
