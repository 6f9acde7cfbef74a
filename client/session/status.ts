import { msg, str } from '@lit/localize';
import { html, nothing, type TemplateResult } from 'lit';
import { explain } from '../locales/refusals.ts';
import type { Session } from './session.ts';

/** What is wrong, if anything, for the line beside a board or a wall. */
export function problemOf({ connection, notice }: Session): string {
  if (connection.status !== 'live') return msg('Connection lost: this picture is stale. Reconnecting…');
  return notice ? explain(notice) : '';
}

/** The line under a board. A problem takes the place of the status. */
export function statusLine(session: Session, status: string): TemplateResult {
  const problem = problemOf(session);
  return html`<div class="status">
    <p role="alert">${problem}</p>
    <p role="status">${problem ? nothing : status}</p>
  </div>`;
}

/** Whose turn it is, in words. */
export function driverLine({ connection, whoIs }: Session): string {
  const { driver } = connection.room;
  if (!driver) return msg('Waiting for a driver');
  return driver.seat === connection.seat
    ? msg('Your turn to drive!')
    : msg(str`${whoIs(driver.seat)?.name} is driving`);
}
