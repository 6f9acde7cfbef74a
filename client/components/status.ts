import { msg } from '@lit/localize';
import { html, nothing, type TemplateResult } from 'lit';
import { explain } from '../locales/refusals.ts';
import type { Session } from '../session/session.ts';

/** What is wrong, if anything, for the line beside a board or a wall. */
export function alarmOf({ connection, notice }: Session): string {
  if (connection.status !== 'live') return msg('Connection lost: this picture is stale. Reconnecting…');
  return notice ? explain(notice) : '';
}

/** The line under a board. An alarm takes the place of the status. */
export function statusLine(session: Session, status: string): TemplateResult {
  const alarm = alarmOf(session);
  return html`<div class="status">
    <p role="alert">${alarm}</p>
    <p role="status">${alarm ? nothing : status}</p>
  </div>`;
}
