import { msg } from '@lit/localize';
import { html, nothing } from 'lit';
import type { Jewels } from '../../../shared/games/jewels/state.ts';
import type { GameControls } from '../game-view.ts';
import { commandName } from './appearance.ts';
import { JewelsController } from './controller.ts';
import { retryButton } from './pad.ts';

/** Jewel Collector in a live room. */
export const jewelsControls: GameControls<Jewels> = {
  controller: (session) => new JewelsController(session),
  input: (session) => (session.showsResults ? nothing : html`<gr-pad .session=${session}></gr-pad>`),
  rareInput: retryButton,
  inspector: () => nothing,
  step: null,
  firstRound: { type: 'start-activity', activity: 'arena' },
  deedOf(move) {
    if (!move.driver || (move.type !== 'robot' && move.type !== 'level')) return undefined;
    const { did } = move;
    return {
      seat: move.driver,
      what: () =>
        commandName(did === 'use' || did === 'retry' ? { type: did } : { type: 'move', direction: did }),
    };
  },
  commandName,
  playerAction: (seat) => ({ label: msg('Make the driver'), command: { type: 'pick-driver', seat } }),
};
