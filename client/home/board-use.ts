import { msg } from '@lit/localize';
import { html, type TemplateResult } from 'lit';
import type { GameName } from '../../shared/games/models.ts';
import type { Setup } from '../../shared/games/registry.ts';
import { choice } from '../components/fields.ts';
import type { Showcase } from '../games/game-view.ts';

/** A board as the server is asked for one. */
export type BoardAsked = Setup & { readonly game: GameName };

/** Something to do with the board that has been chosen or drawn. */
export interface BoardUse {
  readonly label: string;
  /** Resolves with why it could not be done, if it could not. */
  run(board: BoardAsked, title: string): Promise<(() => string) | undefined>;
}

/** A button for each use. The first is the main one. */
export function useButtons(
  uses: readonly BoardUse[],
  isEnabled: boolean,
  onUse: (use: BoardUse) => unknown,
): TemplateResult[] {
  return uses.map(
    (use, index) =>
      html`<button class=${index === 0 ? 'primary' : ''} ?disabled=${!isEnabled} @click=${() => onUse(use)}>
        ${use.label}
      </button>`,
  );
}

/** The choice between a game's sets of rules. */
export function rulesChoice(
  { ruleSets }: Showcase,
  rules: string,
  onChoose: (rules: string) => unknown,
): TemplateResult {
  return choice(msg('Rules'), ruleSets(), rules, onChoose);
}

/** The warning for a map that the solver cannot win. */
export function noSolutionWarning(): TemplateResult {
  return html`<p class="note" role="status">
    ${msg('No winning route was found on this map. You can still play it.')}
  </p>`;
}
