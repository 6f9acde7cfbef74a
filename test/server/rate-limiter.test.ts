import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import { RateLimiter } from '../../server/limits/rate-limiter.ts';

beforeEach(() => {
  vi.useFakeTimers({ toFake: ['Date', 'setTimeout', 'clearTimeout'] });
  // The libraries keep a reference to the real `performance`, so it is its method that has to be faked.
  vi.spyOn(performance, 'now').mockImplementation(() => Date.now());
});
afterEach(() => {
  vi.useRealTimers();
  vi.restoreAllMocks();
});

function spendAll(limiter: RateLimiter, key: string) {
  for (let spent = 0; ; spent++) {
    try {
      limiter.spend(key);
    } catch {
      return spent;
    }
  }
}

test('a burst is all there is at once, and it comes back at the steady rate', () => {
  const limiter = new RateLimiter(60, 2, '30 a second');
  expect([spendAll(limiter, 'ann'), spendAll(limiter, 'bob')]).toEqual([60, 60]);
  expect(() => limiter.check('ann')).toThrow('the limit is 30 a second');
  vi.advanceTimersByTime(510);
  limiter.check('ann');
  expect(spendAll(limiter, 'ann')).toBe(15);
  vi.advanceTimersByTime(10_000);
  expect(spendAll(limiter, 'ann')).toBe(60);
});

test('a key is forgotten only when its bucket is full again, and then nothing is left running', () => {
  const limiter = new RateLimiter(10, 3600, '10 an hour');
  spendAll(limiter, 'ann');
  vi.advanceTimersByTime(120_000);
  expect([spendAll(limiter, 'ann'), vi.getTimerCount()]).toEqual([0, 1]);
  vi.advanceTimersByTime(3599_000);
  expect(vi.getTimerCount()).toBe(1);
  vi.advanceTimersByTime(38_000);
  expect(vi.getTimerCount()).toBe(0);
});
