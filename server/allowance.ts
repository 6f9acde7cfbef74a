import { TokenBucket } from 'limiter';
import { Refusal } from '../shared/refusal.ts';

const LONGEST_SWEEP_SECONDS = 60;

/** So much in so many seconds, and that much at once, for each of many keys, on this server. */
export class Allowance {
  readonly #buckets = new Map<string, TokenBucket>();

  /** `limit` names the limit in the refusal. */
  constructor(
    private readonly points: number,
    private readonly seconds: number,
    private readonly limit: string,
  ) {}

  /** Takes from a key's allowance, or throws `rate-limited`. */
  spend(key: string, points = 1): void {
    if (!this.#bucketOf(key).tryRemoveTokens(points)) throw this.#refusal();
  }

  /** Throws `rate-limited` if a key has nothing left, but takes nothing. */
  check(key: string): void {
    if (this.#bucketOf(key).getWaitTime(1) > 0) throw this.#refusal();
  }

  #refusal(): Refusal {
    return new Refusal('rate-limited', `Too fast: the limit is ${this.limit}. Wait a moment.`);
  }

  #bucketOf(key: string): TokenBucket {
    const known = this.#buckets.get(key);
    if (known) return known;
    if (this.#buckets.size === 0) this.#sweepLater();
    const { points, seconds } = this;
    const bucket = new TokenBucket({
      bucketSize: points,
      tokensPerInterval: points,
      interval: seconds * 1000,
    });
    bucket.content = points;
    this.#buckets.set(key, bucket);
    return bucket;
  }

  /** A bucket that has filled up again is no different from a new one, and its key may be someone's address. */
  #sweepLater(): void {
    setTimeout(
      () => {
        for (const [key, bucket] of this.#buckets)
          if (bucket.getWaitTime(this.points) === 0) this.#buckets.delete(key);
        if (this.#buckets.size > 0) this.#sweepLater();
      },
      Math.min(this.seconds, LONGEST_SWEEP_SECONDS) * 1000,
    ).unref();
  }
}
