import { startGame } from '../../shared/games/registry.ts';
import { decodeText } from '../../shared/scenario/decode.ts';

/** Reads a file's bytes, its text or its parsed JSON, as the pages and the command line do. */
export function readScenario(game, scenario: unknown) {
  return startGame(game, { scenario: scenario instanceof Uint8Array ? decodeText(scenario) : scenario }, 1);
}
