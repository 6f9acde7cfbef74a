import { msg } from '@lit/localize';
import { html, nothing, type TemplateResult } from 'lit';
import { keyed } from 'lit/directives/keyed.js';
import { GAME_NAMES } from '../../shared/games/models.ts';
import { runningActivity } from '../../shared/room/state.ts';
import { dialog } from '../components/dialog.ts';
import { icon, type IconName } from '../components/icons.ts';
import { languageSwitch } from '../components/masthead.ts';
import type { BoardUse } from '../home/board-use.ts';
import '../home/game-card.ts';
import { explainError } from '../locales/refusals.ts';
import type { Session } from '../session/session.ts';
import './launcher.ts';
import './lesson-end.ts';
import './lesson-editor.ts';
import './settings.ts';
import './share.ts';

/** What the host's page keeps out of sight until it is asked for. */
export type Panel = 'menu' | 'activity' | 'lesson' | 'end' | 'board' | 'share' | 'settings';

/** Where the menu leads. */
export type Destination = Panel | 'lobby';

function titleOf(panel: Destination): string {
  return {
    menu: msg('Menu'),
    activity: msg('Start an activity'),
    lesson: msg('Lessons'),
    end: msg('End the lesson'),
    board: msg('Change the board'),
    lobby: msg('Invite players'),
    share: msg('Share links'),
    settings: msg('Settings'),
  }[panel];
}

function menu({ connection: { room } }: Session, go: (destination: Destination) => void): TemplateResult {
  const item = (destination: Destination, picture: IconName): TemplateResult =>
    html`<button class="quiet" @click=${() => go(destination)}>
      ${icon(picture)}${titleOf(destination)}
    </button>`;
  const teaching = html`${runningActivity(room) ? nothing : item('activity', 'flag')}
  ${item('lesson', 'list')} ${room.lesson ? item('end', 'check') : nothing} ${item('board', 'board')}
  ${item('lobby', 'people')}`;
  return html`<div class="menu">
    ${room.exhibit ? nothing : teaching} ${item('share', 'share')} ${item('settings', 'settings')}
    ${languageSwitch()}
  </div>`;
}

function boardChoice(session: Session, close: () => void): TemplateResult {
  const load: BoardUse = {
    label: msg('Use this board'),
    async run(body) {
      try {
        await session.fetch('board', { method: 'PUT', body });
        close();
        return undefined;
      } catch (error) {
        return () => explainError(error);
      }
    },
  };
  return html`<p class="aside">
      ${msg('The code, the seats and the marks stay. What has been played is kept among the earlier runs.')}
    </p>
    <div class="games">
      ${GAME_NAMES.map((game) => html`<gr-game-card game=${game} .uses=${[load]}></gr-game-card>`)}
    </div>`;
}

function contentOf(panel: Panel, session: Session, go: (destination?: Destination) => void): TemplateResult {
  switch (panel) {
    case 'menu':
      return menu(session, go);
    case 'activity':
      return html`<gr-launcher .session=${session}></gr-launcher>`;
    case 'end':
      return html`<gr-lesson-end .session=${session}></gr-lesson-end>`;
    case 'share':
      return html`<gr-share .session=${session}></gr-share>`;
    case 'settings':
      return html`<gr-settings .session=${session}></gr-settings>`;
    case 'board':
      return boardChoice(session, go);
    case 'lesson':
      return html`<gr-lesson-editor .session=${session}></gr-lesson-editor>`;
  }
}

/** A panel, in a dialog. `go` leads to another place, or with nothing back to the page. */
export function panelDialog(
  panel: Panel,
  session: Session,
  go: (destination?: Destination) => void,
): unknown {
  const size = panel === 'board' ? 'wide' : panel === 'menu' ? 'corner' : 'narrow';
  // A menu that has led elsewhere is off the page by the time that it says that it has closed.
  const onClose = (event?: Event): unknown =>
    (event?.target instanceof Node && !event.target.isConnected) || go();
  return keyed(panel, dialog(titleOf(panel), contentOf(panel, session, go), onClose, size));
}
