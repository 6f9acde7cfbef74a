import type { Logger } from 'pino';
import type { DiskAllowances } from '../limits/disk-allowances.ts';
import type { Limits } from '../limits/limits.ts';
import type { Store } from '../store/store.ts';
import type { Workers } from '../workers/pool.ts';
import type { Metrics } from './metrics.ts';
import type { OwnerKey } from './owner-key.ts';

/** What every part of one server shares. */
export interface Services {
  readonly store: Store;
  readonly workers: Workers;
  readonly limits: Limits;
  readonly allowances: DiskAllowances;
  readonly ownerKey: OwnerKey;
  readonly metrics: Metrics;
  readonly logger: Logger;
}
