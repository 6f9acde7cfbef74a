import { expect, test, vi } from 'vitest';
import { SteadyClock } from '../../server/log/steady-clock.ts';
import { Scheduler } from '../../server/rooms/scheduler.ts';
import { later } from '../support/scope.ts';

const DAY_MS = 86_400_000;

test('a task that is due in 90 days runs then, once', async () => {
  vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout', 'performance', 'Date'] });
  later(() => vi.useRealTimers());
  const clock = new SteadyClock();
  const dueAt = clock.now() + 90 * DAY_MS;
  const task = vi.fn(async () => {});
  new Scheduler(
    clock,
    () => (task.mock.calls.length > 0 ? undefined : dueAt),
    task,
    expect.unreachable,
  ).reset();

  await vi.advanceTimersByTimeAsync(90 * DAY_MS - 1000);
  expect(task).not.toHaveBeenCalled();
  await vi.advanceTimersByTimeAsync(2000);
  expect(task).toHaveBeenCalledOnce();
});
