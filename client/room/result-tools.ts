import { msg } from '@lit/localize';
import { html, nothing, type TemplateResult } from 'lit';
import type { ActivityState } from '../../shared/activities/models.ts';
import { finaleLink } from '../../shared/protocol/links.ts';
import type { ActivityView } from '../activities/activity-view.ts';
import '../components/copy-field.ts';
import { icon } from '../components/icons.ts';
import { addressesOf } from './invitation.ts';
import { saveTable } from '../session/save-table.ts';
import type { Session } from '../session/session.ts';

/** What a host can take away from an activity's results: its table, and the link that replays its finale. */
export function resultTools(
  session: Session,
  view: ActivityView,
  { id, openWork }: ActivityState,
): TemplateResult {
  const { connection } = session;
  const link = finaleLink(
    addressesOf(connection).chosen,
    connection.link.room,
    connection.access.keys?.watch ?? '',
    id,
  );
  const share = html`<details>
    <summary>${msg('Share the finale')}</summary>
    <gr-copy-field .label=${msg('Link to the finale, with generated names')} .text=${link}></gr-copy-field>
  </details>`;
  return html`<button
      class="quiet"
      @click=${() => saveTable(session, `results.csv?activity=${id}`, view.name())}
    >
      ${icon('download')}${msg('Results (CSV)')}
    </button>
    ${openWork ? nothing : share}`;
}
