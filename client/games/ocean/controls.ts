import { msg, str } from '@lit/localize';
import { html, nothing } from 'lit';
import type { Ocean } from '../../../shared/games/ocean/state.ts';
import { cellName } from '../../../shared/grid.ts';
import { Lazy } from '../../components/lazy.ts';
import type { GameControls } from '../game-view.ts';
import { OceanController } from './controller.ts';

const INSPECTOR = new Lazy(() => import('./inspector.ts'));
const FOR_HOST = new Lazy(() => import('./host-controls.ts'));
const WHAT_IF = new Lazy(() => import('./what-if.ts'));

/** The ocean in a live room. */
export const oceanControls: GameControls<Ocean> = {
  controller: (session) => new OceanController(session),
  input: () => nothing,
  inspector: (session) =>
    session.selected === undefined
      ? nothing
      : INSPECTOR.render(() => html`<gr-inspector .session=${session}></gr-inspector>`),
  step: { command: { type: 'step' }, label: () => msg('Next epoch') },
  firstRound: { type: 'start-activity', activity: 'guard' },
  commandName: (command) =>
    command.type === 'obstacle' ? msg(str`your tap on ${cellName(command)}`) : msg('Next epoch'),
  deedOf(move) {
    const ice = move.type === 'obstacles' ? move.placed : undefined;
    return ice?.by ? { seat: ice.by, what: () => msg(str`ice at ${cellName(ice)}`) } : undefined;
  },
  isEdited: ({ obstacles }) => obstacles.some(({ by }) => by !== undefined),
  offer: (session) => FOR_HOST.render((module) => module.offer(session), nothing),
  hostSettings: (session, sendAndClose) =>
    FOR_HOST.render((module) => module.hostSettings(session, sendAndClose)),
  experiments: (session) => WHAT_IF.render(() => html`<gr-what-if .session=${session}></gr-what-if>`),
  playerAction: (seat) => ({ label: msg('Clear their obstacles'), command: { type: 'clear', seat } }),
};
