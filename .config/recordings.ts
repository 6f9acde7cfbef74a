import type { Plugin } from 'vite';
import { GAME_NAMES, modelOf, type GameName } from '../shared/games/models.ts';
import { autoPlay, hasSolver, startGame } from '../shared/games/registry.ts';

const MODULE = 'virtual:recordings';
const TURNS = 30;

function record(game: GameName): object {
  const start = startGame(game, {}, 1);
  const { shorthand } = modelOf(start);
  const deltas = autoPlay(start, TURNS, {}).deltas.map((delta) => shorthand?.pack(delta, start, []) ?? delta);
  return { start, deltas, playsItself: !hasSolver(start) };
}

/** Records each game's first turns for the home page, so that a student who only comes to type a code loads no rules. */
export const recordings: Plugin = {
  name: 'recordings',
  resolveId: (id) => (id === MODULE ? `\0${id}` : undefined),
  load: (id) =>
    id === `\0${MODULE}`
      ? `export default ${JSON.stringify(Object.fromEntries(GAME_NAMES.map((game) => [game, record(game)])))}`
      : undefined,
};
