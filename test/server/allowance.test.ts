import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import { Allowance } from '../../server/allowance.ts';

beforeEach(() => vi.useFakeTimers({ toFake: ['performance', 'setTimeout'] }));
afterEach(() => vi.useRealTimers());

function spendAll(allowance: Allowance, key: string) {
  for (let spent = 0; ; spent++) {
    try {
      allowance.spend(key);
    } catch {
      return spent;
    }
  }
}

test('a burst is all there is at once, and it comes back at the steady rate', () => {
  const allowance = new Allowance(60, 2, '30 a second');
  expect([spendAll(allowance, 'ann'), spendAll(allowance, 'bob')]).toEqual([60, 60]);
  expect(() => allowance.check('ann')).toThrow('the limit is 30 a second');
  vi.advanceTimersByTime(510);
  allowance.check('ann');
  expect(spendAll(allowance, 'ann')).toBe(15);
  vi.advanceTimersByTime(10_000);
  expect(spendAll(allowance, 'ann')).toBe(60);
});

test('a key is forgotten only when its allowance is full again, and then nothing is left running', () => {
  const allowance = new Allowance(10, 3600, '10 an hour');
  spendAll(allowance, 'ann');
  vi.advanceTimersByTime(120_000);
  expect([spendAll(allowance, 'ann'), vi.getTimerCount()]).toEqual([0, 1]);
  vi.advanceTimersByTime(3600_000);
  expect(vi.getTimerCount()).toBe(0);
});
