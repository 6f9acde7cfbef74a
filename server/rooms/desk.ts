import type { Envelope } from '../../shared/protocol/events.ts';
import { parseEnvelope } from '../../shared/protocol/schemas.ts';
import { Refusal } from '../../shared/refusal.ts';
import { checkWriter } from '../../shared/room/permissions.ts';
import { authorOf, type Actor } from '../../shared/room/roles.ts';
import { Allowance } from '../allowance.ts';
import { asRefusal } from '../failures.ts';
import type { Services } from '../services.ts';
import type { Room } from './room.ts';

/** Where every command comes in, by socket or by HTTP. */
export class Desk {
  readonly #players: Allowance;
  readonly #hosts: Allowance;
  readonly #taken = new Set<Promise<number>>();
  #isOpen = true;

  constructor(private readonly services: Services) {
    const { playerBurst, playerCommandsPerSecond: player, hostCommandsPerSecond: host } = services.limits;
    this.#players = new Allowance(
      playerBurst,
      playerBurst / player,
      `${player} commands a second for a player`,
    );
    this.#hosts = new Allowance(host, 1, `${host} commands a second for the host`);
  }

  /** Resolves with the seq of a durable command. Rejects only ever with a `Refusal`. */
  async take(room: Room, actor: Actor, envelope: unknown): Promise<number> {
    const { metrics, logger } = this.services;
    let sending: Promise<number> | undefined;
    try {
      sending = room.send(actor, this.#read(room, actor, envelope));
      this.#taken.add(sending);
      const seq = await sending;
      metrics.commands.inc({ outcome: 'accepted' });
      return seq;
    } catch (error) {
      const refusal = asRefusal(error, logger);
      metrics.commands.inc({ outcome: refusal.code });
      throw refusal;
    } finally {
      if (sending) this.#taken.delete(sending);
    }
  }

  /** Refuses further commands, and waits for those that were taken. */
  async close(): Promise<void> {
    this.#isOpen = false;
    await Promise.allSettled(this.#taken);
  }

  /** Makes every check that needs nothing of the room's state. */
  #read(room: Room, actor: Actor, envelope: unknown): Envelope {
    checkWriter(actor);
    if (!this.#isOpen) throw new Refusal('unavailable', 'The server is shutting down. Nothing was changed.');
    (actor.role === 'host' ? this.#hosts : this.#players).spend(`${room.id}/${authorOf(actor)}`);
    const { messageBytes, epochsPerSecond } = this.services.limits;
    if (sizeOf(envelope) > messageBytes)
      throw new Refusal('too-large', `A command may be ${messageBytes} bytes at most.`);
    const parsed = parseEnvelope(envelope);
    if ('epochsPerSecond' in parsed.command && (parsed.command.epochsPerSecond ?? 0) > epochsPerSecond) {
      throw new Refusal('bad-command', `epochsPerSecond: the limit is ${epochsPerSecond}.`);
    }
    return parsed;
  }
}

function sizeOf(data: unknown): number {
  try {
    return Buffer.byteLength(JSON.stringify(data) ?? '');
  } catch {
    // It is nested too deeply even to be measured.
    return Infinity;
  }
}
