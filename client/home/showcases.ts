import { msg } from '@lit/localize';
import { beginJewels, JEWELS_PRESETS } from '../../shared/games/jewels/presets.ts';
import { decideJewels } from '../../shared/games/jewels/rules.ts';
import { solve } from '../../shared/games/jewels/solver.ts';
import type { Jewels, Rules } from '../../shared/games/jewels/state.ts';
import type { Board, BoardDelta, GameName } from '../../shared/games/models.ts';
import { decideEpoch } from '../../shared/games/ocean/epoch.ts';
import { OCEAN_PRESETS } from '../../shared/games/ocean/presets.ts';
import type { Ocean } from '../../shared/games/ocean/state.ts';

/** What a host has picked on a game's card. */
export interface Picked {
  readonly preset: string;
  readonly rules?: Rules | undefined;
  readonly seed: number;
}

/** How the home page presents a game. It loads the game's rules, but not its readers. */
export interface Showcase<Shown extends Board = Board> {
  readonly first: Omit<Picked, 'seed'>;
  blurb(): string;
  presets(): [name: string, label: string][];
  begin(picked: Picked): Shown | undefined;
  /** The next move of the live picture; nothing when the game cannot go on. */
  next(board: Shown): BoardDelta | undefined;
}

const ocean: Showcase<Ocean> = {
  first: { preset: 'default' },
  blurb: () =>
    msg('Orcas hunt sea lions, each with a jump of its own. Place obstacles together, and see who survives.'),
  presets: () => [
    ['default', msg('Lively')],
    ['tiny', msg('Tiny, to learn the rules')],
    ['crowded', msg('Crowded')],
    ['random', msg('Random')],
  ],
  begin: ({ preset, seed }) => OCEAN_PRESETS[preset]?.(seed),
  next: (board) => decideEpoch(board),
};

const jewels: Showcase<Jewels> = {
  first: { preset: 'course', rules: 'energy' },
  blurb: () =>
    msg('Drive a robot to every jewel before its energy runs out. Take turns, vote, or race each other.'),
  presets: () => [
    ['course', msg('Course')],
    ['starter', msg('Starter')],
    ['random', msg('Random')],
  ],
  begin({ preset, rules = 'energy', seed }) {
    const layout = JEWELS_PRESETS[preset]?.(seed);
    return layout && beginJewels(layout, rules, seed);
  },
  next(board) {
    const command = solve(board)?.[0];
    return command && decideJewels(board, command);
  },
};

/** The showcase of every game. */
export const SHOWCASES: Readonly<Record<GameName, Showcase>> = { ocean, jewels };
