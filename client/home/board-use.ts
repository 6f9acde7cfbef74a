import { html, type TemplateResult } from 'lit';
import type { GameName } from '../../shared/games/models.ts';
import type { Setup } from '../../shared/games/registry.ts';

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
