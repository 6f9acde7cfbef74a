import { msg } from '@lit/localize';
import { html, nothing, type TemplateResult } from 'lit';
import type { Gradebook, GradebookRow } from '../../../shared/protocol/api.ts';
import { admitted, hasClassList } from '../../../shared/room/state.ts';
import type { Session } from '../../session/session.ts';

/** The rows of the class itself, and those of seats that have been removed or are not on its list. */
export function classOf(
  { connection: { room } }: Session,
  { rows }: Gradebook,
): { students: GradebookRow[]; others: GradebookRow[] } {
  const isListed = hasClassList(room);
  const members = new Set(admitted(room).flatMap(({ id, hasCard }) => (hasCard || !isListed ? id : [])));
  return {
    students: rows.filter(({ seat }) => members.has(seat)),
    others: rows.filter(({ seat }) => !members.has(seat)),
  };
}

/** A row's name, and why it is not of the class, if it is not. */
export function studentHeading(row: GradebookRow, students: readonly GradebookRow[]): TemplateResult {
  const note = row.removed ? msg('removed') : msg('not on the list');
  return html`<bdi translate="no">${row.name}</bdi>
    ${students.includes(row) ? nothing : html`<small>${note}</small>`}`;
}
