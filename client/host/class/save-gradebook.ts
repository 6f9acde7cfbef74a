import { msg } from '@lit/localize';
import type { Gradebook } from '../../../shared/protocol/api.ts';
import { csvLines } from '../../../shared/protocol/csv.ts';
import { gradebookTable } from '../../../shared/protocol/gradebook-table.ts';
import { csvSeparator, download, fileName } from '../../browser/download.ts';
import { dayOf, titleOf } from '../../room/activity-words.ts';
import type { Session } from '../../session/session.ts';

/** Saves the grade book as it stands now, with the page's own words and dates. */
export async function saveGradebook(session: Session): Promise<void> {
  try {
    const { columns, rows } = gradebookTable(await session.fetch<Gradebook>('gradebook'), {
      name: msg('Name'),
      average: msg('Average'),
      id: msg('School’s id'),
      activity: (listed) => `${titleOf(listed)} (${dayOf(listed.startedAt, { year: 'numeric' })})`,
    });
    download(
      fileName([session.title, msg('Marks')], 'csv'),
      csvLines([columns, ...rows], csvSeparator() === 'comma' ? ',' : ';'),
    );
  } catch (error) {
    session.notices.report(error);
  }
}
