import type { Request, Response } from 'express';
import { Refusal } from '../../shared/refusal.ts';
import { LESSON_LIMITS } from '../../shared/room/lesson.ts';
import { RateLimiter } from '../limits/rate-limiter.ts';
import type { Services } from '../services/services.ts';
import { bodyReader } from './requests.ts';

/** The large things that people send, which are boards and lessons. Each address may store only so much in an hour. */
export class Uploads {
  readonly #stored: RateLimiter;
  readonly #scenario: ReturnType<typeof bodyReader>;
  readonly #lesson = bodyReader(
    LESSON_LIMITS.bytes,
    `A lesson may be ${LESSON_LIMITS.bytes / 1024} KB at most.`,
  );

  constructor(private readonly services: Services) {
    const { roomBytesPerHour: bytes, scenarioBytes, messageBytes } = services.limits;
    this.#stored = new RateLimiter(
      bytes,
      3600,
      `${bytes} bytes of new rooms, boards and lessons an hour from one address`,
    );
    // Escaping a file's text as JSON can double it.
    this.#scenario = bodyReader(
      scenarioBytes * 2 + messageBytes,
      `A scenario may be ${scenarioBytes / 2 ** 20} MB at most.`,
    );
  }

  /** The body of a request that may hold a scenario. */
  async readScenario(request: Request, response: Response): Promise<string> {
    return this.#charged(request, await this.#scenario(request, response));
  }

  async readLesson(request: Request, response: Response): Promise<string> {
    return this.#charged(request, await this.#lesson(request, response));
  }

  /** Charges for what is about to be stored, beyond what was paid for its request. Refuses it on a full disk. */
  async chargeFor(request: Request, stored: unknown, bytesCharged: number): Promise<void> {
    const { store, limits } = this.services;
    this.#stored.spend(request.ip ?? '', Math.max(0, JSON.stringify(stored).length - bytesCharged));
    if ((await store.freeBytes()) >= limits.freeDiskBytes) return;
    const megabytes = Math.round(limits.freeDiskBytes / 2 ** 20);
    throw new Refusal(
      'storage-full',
      `The server has less than ${megabytes} MB of free disk, and takes no new rooms or boards.`,
    );
  }

  /** Reading costs time whether or not it succeeds, so what was sent is charged before it. */
  #charged(request: Request, body: string): string {
    this.#stored.spend(request.ip ?? '', Buffer.byteLength(body));
    return body;
  }
}
