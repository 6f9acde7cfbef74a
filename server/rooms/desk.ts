import { parseEnvelope } from '../../shared/protocol/schemas.ts';
import { Refusal } from '../../shared/refusal.ts';
import { checkWriter } from '../../shared/room/permissions.ts';
import { authorOf } from '../../shared/room/roles.ts';
import { asRefusal } from '../failures.ts';
import type { Services } from '../services.ts';
import { Allowance } from './allowance.ts';
import type { Visit } from './rooms.ts';

/** Where every command comes in, by socket or by HTTP. */
export class Desk {
  readonly #players: Allowance;
  readonly #hosts: Allowance;
  readonly #taken = new Set<Promise<unknown>>();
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
  async take(visit: Visit, envelope: unknown): Promise<number> {
    const { metrics, logger } = this.services;
    const sending = this.#send(visit, envelope);
    this.#taken.add(sending);
    try {
      const seq = await sending;
      metrics.commands.inc({ outcome: 'accepted' });
      return seq;
    } catch (error) {
      const refusal = asRefusal(error, logger);
      metrics.commands.inc({ outcome: refusal.code });
      throw refusal;
    } finally {
      this.#taken.delete(sending);
    }
  }

  /** Refuses further commands, and waits for those that were taken. */
  async close(): Promise<void> {
    this.#isOpen = false;
    await Promise.allSettled(this.#taken);
  }

  async #send({ room, actor }: Visit, envelope: unknown): Promise<number> {
    checkWriter(actor);
    if (!this.#isOpen) throw new Refusal('unavailable', 'The server is shutting down. Nothing was changed.');
    await (actor.role === 'host' ? this.#hosts : this.#players).spend(`${room.id}/${authorOf(actor)}`);
    const { messageBytes, epochsPerSecond } = this.services.limits;
    if (sizeOf(envelope) > messageBytes)
      throw new Refusal('too-large', `A command may be ${messageBytes} bytes at most.`);
    const parsed = parseEnvelope(envelope);
    if ('epochsPerSecond' in parsed.command && (parsed.command.epochsPerSecond ?? 0) > epochsPerSecond) {
      throw new Refusal('bad-command', `epochsPerSecond: the limit is ${epochsPerSecond}.`);
    }
    return room.send(actor, parsed);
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
