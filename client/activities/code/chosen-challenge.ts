import type { ChallengeName, Code } from '../../../shared/activities/code/model.ts';
import { Remembered } from '../../browser/storage.ts';
import type { Connection } from '../../sdk/connection.ts';
import type { Session } from '../../session/session.ts';

const RETRY_MS = 4000;

/** A change of challenge that the server has not accepted yet. */
interface Unsent {
  readonly round: string;
  readonly challenge: ChallengeName;
}

/** By room and seat. */
const unsent = new Remembered<Readonly<Record<string, Unsent | undefined>>>('challenges', {});

/** The challenge that a student is on. A change is kept in the browser until the server has it, as their blocks are. */
export class ChosenChallenge {
  /** The challenge to open with. */
  readonly first: ChallengeName;
  readonly #connection: Connection;
  readonly #round: string;
  readonly #key: string;
  #sendings = 0;
  #timer: ReturnType<typeof setTimeout> | undefined;

  constructor({ connection, work }: Session, { id, challenges }: Code) {
    this.#connection = connection;
    this.#round = id;
    this.#key = `${connection.link.room}/${connection.seat}`;
    const known = work.progress?.on;
    this.first = this.#unsent ?? known ?? challenges[0] ?? '';
    this.#keep(this.first === known ? undefined : this.first);
  }

  set(challenge: ChallengeName): void {
    this.#keep(challenge);
    this.#send();
  }

  /** Sends what the server does not have, now and whenever the connection comes back. Returns the way to stop. */
  start(): () => void {
    const stopListening = this.#connection.onStatus(() => this.#send());
    this.#send();
    return () => {
      stopListening();
      clearTimeout(this.#timer);
    };
  }

  get #unsent(): ChallengeName | undefined {
    const change = unsent.get()[this.#key];
    return change?.round === this.#round ? change.challenge : undefined;
  }

  #keep(challenge: ChallengeName | undefined): void {
    unsent.set({
      ...unsent.get(),
      [this.#key]: challenge === undefined ? undefined : { round: this.#round, challenge },
    });
  }

  #send(): void {
    clearTimeout(this.#timer);
    const challenge = this.#unsent;
    if (!challenge || this.#connection.status !== 'live') return;
    // A refusal, as during a freeze, leaves the change unsent for this timer to find.
    this.#timer = setTimeout(() => this.#send(), RETRY_MS);
    const sending = ++this.#sendings;
    const onAccepted = (): void => {
      if (sending === this.#sendings && challenge === this.#unsent) this.#keep(undefined);
    };
    this.#connection
      .send({ type: 'open-challenge', activityId: this.#round, challenge })
      .then(onAccepted, () => {});
  }
}
