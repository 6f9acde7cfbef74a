import { Counter, Gauge, Histogram, Registry } from 'prom-client';

const SECONDS = [0.0005, 0.001, 0.0025, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 1, 5];
/** Sampling wakes the process, so it is done no more often than a stall worth knowing of would last. */
const LAG_SAMPLE_MS = 100;

/** What one server counts. No label holds a room, a name or a key. */
export class Metrics {
  readonly registry = new Registry();
  #sampledAt = performance.now();
  #longestLagMs = 0;
  // Node's own histogram forgets its last sample when it is reset, and so misses a stall just after a scrape.
  readonly #sampler = setInterval(() => this.#sampleLag(), LAG_SAMPLE_MS).unref();

  readonly rooms = new Gauge(this.#named('rooms', 'Rooms in memory.'));
  readonly connections = new Gauge({
    ...this.#named('connections', 'Viewers, by role.'),
    labelNames: ['role'],
  });
  readonly commands = new Counter({
    ...this.#named('commands_total', 'Commands, by outcome: accepted, or the code of the refusal.'),
    labelNames: ['outcome'],
  });
  readonly commits = new Histogram({
    ...this.#named('commit_seconds', 'Time to append to a log.'),
    buckets: SECONDS,
  });
  readonly broadcasts = new Histogram({
    ...this.#named(
      'broadcast_seconds',
      "Time to send new entries to a room's players, or to its spectators.",
    ),
    buckets: SECONDS,
  });
  readonly resyncs = new Counter(
    this.#named('resyncs_total', 'Snapshots sent to viewers that had fallen behind.'),
  );
  readonly dropped = new Counter(
    this.#named('slow_viewers_total', 'Viewers dropped because they stopped reading.'),
  );

  constructor() {
    this.#sampled(
      'event_loop_lag_seconds',
      'The longest delay of the event loop since the last scrape.',
      () => {
        this.#sampleLag();
        const seconds = this.#longestLagMs / 1000;
        this.#longestLagMs = 0;
        return seconds;
      },
    );
    this.#sampled('heap_used_bytes', 'The JavaScript heap in use.', () => process.memoryUsage().heapUsed);
    this.#sampled('resident_bytes', 'Resident memory.', () => process.memoryUsage.rss());
  }

  close(): void {
    clearInterval(this.#sampler);
  }

  #sampleLag(): void {
    const now = performance.now();
    this.#longestLagMs = Math.max(this.#longestLagMs, now - this.#sampledAt - LAG_SAMPLE_MS);
    this.#sampledAt = now;
  }

  #named(name: string, help: string): { name: string; help: string; registers: Registry[] } {
    return { name: `gridroom_${name}`, help, registers: [this.registry] };
  }

  #sampled(name: string, help: string, read: () => number): void {
    const gauge: Gauge = new Gauge({ ...this.#named(name, help), collect: () => gauge.set(read()) });
  }
}
