#!/usr/bin/env node
import { createRequire } from 'node:module';
import { Command } from 'commander';
import { messageOf } from '../../shared/refusal.ts';
import { printable } from '../../shared/printable.ts';
import { botCommand } from './bot.ts';
import { createCommand } from './create.ts';
import { joinCommand } from './join.ts';
import { backupCommand, moveCommand } from './maintenance.ts';
import { runCommand } from './run.ts';
import { serveCommand } from './serve.ts';

const { version, description }: { version: string; description: string } = createRequire(import.meta.url)(
  'gridroom/package.json',
);

// A reader such as `head` may close the pipe before we have finished, and that is no failure.
process.stdout.on('error', (error: NodeJS.ErrnoException) => {
  if (error.code !== 'EPIPE') throw error;
  process.exit(0);
});

// A line such as `GRIDROOM_OPERATOR_KEY=` in a file of settings means that there is none.
for (const [name, value] of Object.entries(process.env)) {
  if (name.startsWith('GRIDROOM_') && value === '') delete process.env[name];
}

const program = new Command('gridroom').description(description).version(version).enablePositionalOptions();
for (const command of [
  serveCommand,
  runCommand,
  createCommand,
  joinCommand,
  botCommand,
  backupCommand,
  moveCommand,
]) {
  program.addCommand(command());
}

try {
  await program.parseAsync();
} catch (error) {
  // A message may quote the user's file, or a server's answer.
  console.error(messageOf(error).split('\n').map(printable).join('\n'));
  process.exitCode = 1;
}
