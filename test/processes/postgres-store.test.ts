import { describe } from 'vitest';
import { PostgresStore } from '../../server/store/postgres.ts';
import { hasPostgres, postgres } from '../support/postgres.ts';
import { SILENT } from '../support/server.ts';
import { storeContract } from '../support/store-contract.ts';

describe.skipIf(!hasPostgres)('PostgreSQL', () =>
  storeContract(async () => {
    const { url } = await postgres();
    return () => PostgresStore.open(url, SILENT);
  }),
);
