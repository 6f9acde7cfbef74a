import { RateLimiterMemory } from 'rate-limiter-flexible';
import { Refusal } from '../../shared/refusal.ts';

/** So much in so many seconds, for each of many keys, on this server. */
export class Allowance {
  readonly #limiter: RateLimiterMemory;

  /** `limit` names the limit in the refusal. */
  constructor(
    points: number,
    seconds: number,
    private readonly limit: string,
  ) {
    this.#limiter = new RateLimiterMemory({ points, duration: seconds });
  }

  /** Takes from a key's allowance, or throws `rate-limited`. */
  async spend(key: string, points = 1): Promise<void> {
    await this.#limiter.consume(key, points).catch(() => {
      throw new Refusal('rate-limited', `Too fast: the limit is ${this.limit}. Wait a moment.`);
    });
  }

  /** Gives back what was spent on something that turned out not to count. */
  async refund(key: string): Promise<void> {
    await this.#limiter.reward(key);
  }
}
