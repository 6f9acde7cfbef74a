import { describe } from 'vitest';
import { PostgresStore } from '../../server/store/postgres.ts';
import { hasPostgres, newDatabase } from '../support/postgres.ts';
import { SILENT } from '../support/server.ts';
import { storeContract } from '../support/store-contract.ts';

describe.skipIf(!hasPostgres)('PostgreSQL', () =>
  storeContract(async () => {
    const url = await newDatabase();
    return () => PostgresStore.open(url, SILENT);
  }),
);
