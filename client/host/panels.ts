import { msg } from '@lit/localize';
import { html, type TemplateResult } from 'lit';
import { keyed } from 'lit/directives/keyed.js';
import { GAME_NAMES } from '../../shared/games/models.ts';
import { dialog } from '../components/dialog.ts';
import { icon, type IconName } from '../components/icons.ts';
import type { BoardUse } from '../home/board-use.ts';
import '../home/game-card.ts';
import { explainError } from '../locales/refusals.ts';
import type { Session } from '../session/session.ts';
import { hostsLink } from './host-key.ts';
import './lesson-editor.ts';
import './settings.ts';
import './share.ts';

/** What the host's page keeps one click away. */
export type Panel = 'share' | 'settings' | 'board' | 'lesson';

function titleOf(panel: Panel): string {
  return {
    share: msg('Share'),
    settings: msg('Settings'),
    board: msg('Change the board'),
    lesson: msg('Lesson'),
  }[panel];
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

function contentOf(panel: Panel, session: Session, close: () => void): TemplateResult {
  switch (panel) {
    case 'share':
      return html`<gr-share .session=${session}></gr-share>`;
    case 'settings':
      return html`<gr-settings .session=${session}></gr-settings>`;
    case 'board':
      return boardChoice(session, close);
    case 'lesson':
      return html`<gr-lesson-editor .session=${session}></gr-lesson-editor>`;
  }
}

/** A panel, in a dialog. */
export function panelDialog(panel: Panel, session: Session, close: () => void): unknown {
  const size = panel === 'board' ? 'wide' : 'narrow';
  return keyed(panel, dialog(titleOf(panel), contentOf(panel, session, close), close, size));
}

/** The buttons of the panels with which a teacher prepares and reviews. */
export function panelButtons({ connection }: Session, open: (panel: Panel) => void): TemplateResult {
  const button = (panel: Panel, picture: IconName, label = titleOf(panel)): TemplateResult =>
    html`<button @click=${() => open(panel)}>${icon(picture)}${label}</button>`;
  return html`<div class="panels">
    ${button('lesson', 'list')} ${button('board', 'board', msg('Change board'))}
    <a class="button" href=${hostsLink(connection, 'class')}
      >${icon('people')}${msg('Class, marks and homework')}</a
    >
  </div>`;
}
