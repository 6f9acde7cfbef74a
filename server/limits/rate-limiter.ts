import { TokenBucket } from 'limiter';
import { LRUCache } from 'lru-cache';
import { Refusal } from '../../shared/refusal.ts';

/** A key is remembered a little longer than it has to be, so that an hour's timer is not set anew with every use. */
const SLACK = 1.01;

/** So much in so many seconds, and that much at once, for each of many keys, on this server. */
export class RateLimiter {
  readonly #buckets: LRUCache<string, TokenBucket>;
  readonly #interval: number;

  /** `limit` names the limit in the refusal. */
  constructor(
    private readonly points: number,
    seconds: number,
    private readonly limit: string,
  ) {
    this.#interval = Math.ceil(seconds * 1000);
    // A bucket that has been left alone for its interval is full again, so its key can be forgotten.
    this.#buckets = new LRUCache({
      ttl: Math.ceil(this.#interval * SLACK),
      ttlAutopurge: true,
      ttlResolution: 0,
    });
  }

  /** Takes points from a key's bucket, or throws `rate-limited`. */
  spend(key: string, points = 1): void {
    this.#refuseUnless(this.#bucketOf(key).tryRemoveTokens(points));
  }

  /** Takes points for something that has been done, even if that leaves the key in debt. */
  charge(key: string, points: number): void {
    const bucket = this.#bucketOf(key);
    bucket.drip();
    bucket.content -= points;
  }

  /** Whether a key has anything left. */
  allows(key: string): boolean {
    const bucket = this.#buckets.peek(key);
    if (!bucket) return true;
    if (bucket.content < 1) bucket.drip();
    return bucket.content >= 1;
  }

  /** Throws `rate-limited` if a key has nothing left, but takes nothing. */
  check(key: string): void {
    this.#refuseUnless(this.allows(key));
  }

  #bucketOf(key: string): TokenBucket {
    const { points } = this;
    const bucket =
      this.#buckets.peek(key) ??
      Object.assign(
        new TokenBucket({ bucketSize: points, tokensPerInterval: points, interval: this.#interval }),
        {
          content: points,
        },
      );
    if (this.#buckets.getRemainingTTL(key) < this.#interval) this.#buckets.set(key, bucket);
    return bucket;
  }

  #refuseUnless(isAllowed: boolean): void {
    if (!isAllowed) throw new Refusal('rate-limited', `Too fast: the limit is ${this.limit}. Wait a moment.`);
  }
}
