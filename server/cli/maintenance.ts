import { Command } from 'commander';
import { dataOption, setting } from './options.ts';
import { describeDatabase } from './serve.ts';

/** `gridroom backup`. */
export function backupCommand(): Command {
  return new Command('backup')
    .description('copy the SQLite store to a new file, also while the server runs')
    .argument('<file>')
    .addOption(dataOption())
    .action(async (file: string, { data }: { data: string }) => {
      // A SQLite file may be left from before the move, and a copy of that would only look like a backup.
      if (process.env['GRIDROOM_DATABASE_URL'])
        throw new Error(
          'GRIDROOM_DATABASE_URL is set, so the rooms are in PostgreSQL. Back that up with pg_dump.',
        );
      await (await import('../store/backup.ts')).backUp(data, file);
      console.log(`Backed up to ${file}`);
    });
}

/** `gridroom move-to-postgres`. */
export function moveCommand(): Command {
  return new Command('move-to-postgres')
    .description('copy the SQLite store into PostgreSQL; stop its server first')
    .addOption(dataOption())
    .addOption(setting('--database-url <url>', 'the database to copy into').makeOptionMandatory())
    .action(async ({ data, databaseUrl }: { data: string; databaseUrl: string }) => {
      const place = describeDatabase(databaseUrl);
      const [{ moveToPostgres }, { createLogger }] = await Promise.all([
        import('../store/move-to-postgres.ts'),
        import('../services/logger.ts'),
      ]);
      console.log(
        `Rooms copied to ${place}: ${await moveToPostgres(data, databaseUrl, createLogger('warn'))}`,
      );
    });
}
