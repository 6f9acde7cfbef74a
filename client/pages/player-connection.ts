// A player's way into a room. It is a file of its own in the build, so that it is under way while the page still loads.
import { Refusal } from '../../shared/refusal.ts';
import { ownSeat, type OwnSeat } from '../browser/own-seat.ts';
import { keepSeat } from '../browser/storage.ts';
import { Connection } from '../sdk/connection.ts';

let early: Promise<Connection> | undefined;

async function connect(seat: Promise<OwnSeat>): Promise<Connection> {
  const { link, token, isKept } = await seat;
  return Connection.open({ ...link, key: token }).catch((error: unknown) => {
    // The seat has been freed or signed out, or is newer than a restored backup. The invitation gives another.
    if (!(error instanceof Refusal) || error.code !== 'bad-key' || !isKept) throw error;
    keepSeat(link.room, undefined);
    if (!link.key) throw error;
    return connect(ownSeat());
  });
}

/** Begins to connect. A failure waits for the page. */
export function connectEarly(seat: Promise<OwnSeat>): void {
  (early = connect(seat)).catch(() => {});
}

/** The connection that has been begun, and after that a new one each time. */
export function connectPlayer(): Promise<Connection> {
  const connection = early ?? connect(ownSeat());
  early = undefined;
  return connection;
}
