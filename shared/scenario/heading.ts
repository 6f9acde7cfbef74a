import { msg, str } from '@lit/localize';
import { SCENARIO_VERSION } from './export.ts';
import type { Fields, Value } from './json.ts';
import { excerpt, refuse } from './problems.ts';
import { fold, wholeNumber } from './text.ts';

/** Whether an object is one of our own exports or states. Refuses another game's, and a later version's. */
export function isOwnExport(fields: Fields, game: string): boolean {
  const valueOf = (name: string): Value | undefined => fields.pairs.find(([key]) => fold(key) === name)?.[1];
  // Someone who has trimmed a file by hand may have dropped its version.
  const version = excerpt(valueOf('version') ?? '1');
  if (valueOf('format') === 'gridroom' && wholeNumber(version) !== SCENARIO_VERSION) {
    refuse(
      msg(str`This file has format version ${version}, which this Gridroom cannot read. Update Gridroom.`),
    );
  }
  const named = valueOf('game');
  if (named !== game && (named === 'ocean' || named === 'jewels')) {
    refuse(msg(str`This scenario is for the other game (${named}).`));
  }
  return named === game;
}
