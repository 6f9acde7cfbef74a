import { TokenBucket } from 'limiter';
import { LRUCache } from 'lru-cache';
import { Refusal } from '../../shared/refusal.ts';

/** So much in so many seconds, and that much at once, for each of many keys, on this server. */
export class RateLimiter {
  readonly #buckets: LRUCache<string, TokenBucket>;

  /** `limit` names the limit in the refusal. */
  constructor(
    points: number,
    seconds: number,
    private readonly limit: string,
  ) {
    const interval = Math.ceil(seconds * 1000);
    // A bucket that has been left alone for its interval is full again, so its key can be forgotten.
    this.#buckets = new LRUCache({
      ttl: interval,
      ttlAutopurge: true,
      ttlResolution: 0,
      updateAgeOnGet: true,
      memoMethod: () =>
        Object.assign(new TokenBucket({ bucketSize: points, tokensPerInterval: points, interval }), {
          content: points,
        }),
    });
  }

  /** Takes points from a key's bucket, or throws `rate-limited`. */
  spend(key: string, points = 1): void {
    this.#refuseUnless(this.#buckets.memo(key).tryRemoveTokens(points));
  }

  /** Takes points for something that has been done, even if that leaves the key in debt. */
  charge(key: string, points: number): void {
    const bucket = this.#buckets.memo(key);
    bucket.drip();
    bucket.content -= points;
  }

  /** Whether a key has anything left. */
  allows(key: string): boolean {
    return !this.#buckets.peek(key)?.getWaitTime(1);
  }

  /** Throws `rate-limited` if a key has nothing left, but takes nothing. */
  check(key: string): void {
    this.#refuseUnless(this.allows(key));
  }

  #refuseUnless(isAllowed: boolean): void {
    if (!isAllowed) throw new Refusal('rate-limited', `Too fast: the limit is ${this.limit}. Wait a moment.`);
  }
}
