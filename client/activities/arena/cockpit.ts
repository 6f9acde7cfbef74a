import { msg, str } from '@lit/localize';
import { html, nothing, type TemplateResult } from 'lit';
import { customElement, property } from 'lit/decorators.js';
import type { ArenaRound } from '../../../shared/activities/arena/model.ts';
import { FRESH_ENERGY, MOST_ROBOTS, type Arena, type Rival } from '../../../shared/games/arena/state.ts';
import { secondsOut } from '../../../shared/games/arena/steering.ts';
import { isCollectable, ITEMS } from '../../../shared/games/jewels/items.ts';
import { counterList } from '../../components/counter-list.ts';
import { explain } from '../../locales/refusals.ts';
import '../../session/countdown.ts';
import { SessionView } from '../../session/session-view.ts';
import './cockpit.css';
import { driverOf } from './driver.ts';
import './held-pad.ts';
import { ranking } from './names.ts';
import { pilotButton } from './pilot-editor.ts';
import { pilotOf } from './pilot.ts';
import { LOW_ENERGY } from './stage.ts';

export { result } from './result.ts';

/** A player's screen in Arena: their figures, the map around their robot, a line of advice, and the pad. */
@customElement('gr-cockpit')
export class Cockpit extends SessionView {
  @property({ attribute: false }) round!: ArenaRound;

  override render(): TemplateResult {
    const { session, round } = this;
    const { view } = driverOf(session);
    const { energy = 0, bag, id } = view?.robot ?? {};
    const lines = view ? ranking(session, view.arena) : [];
    const { rank } = lines.find(({ robot }) => robot.id === id) ?? {};
    const { text, isUrgent } = this.#advice(view);
    return html`<header
        class=${view && energy < LOW_ENERGY ? 'low' : ''}
        .style=${`--energy:${Math.min(1, energy / FRESH_ENERGY)}`}
      >
        ${counterList([
          { label: msg('Energy'), value: energy },
          { label: msg('Bag value'), value: bag?.value ?? 0 },
          { label: msg('Rank'), value: rank ? `${rank}/${lines.length}` : '–' },
        ])}
        ${round.endsAt === null ? nothing : html`<gr-countdown .session=${session} .until=${round.endsAt}></gr-countdown>`}
      </header>
      <gr-stage .session=${session}></gr-stage>
      <p role="status" class=${isUrgent ? 'urgent' : ''}>${text}</p>
      <div class="hands">
        <gr-held-pad .session=${session} @steer=${() => pilotOf(session).stop()}></gr-held-pad>
        ${pilotButton(session)}
      </div>`;
  }

  #advice(view: { arena: Arena; robot: Rival } | undefined): { text: string; isUrgent?: boolean } {
    const { session } = this;
    const pilot = pilotOf(session);
    if (session.connection.status !== 'live')
      return { text: msg('Wait for the connection to come back.'), isUrgent: true };
    if (session.isFrozen) return { text: explain('frozen'), isUrgent: true };
    if (session.notices.latest?.code) return { text: session.notices.latest.text(), isUrgent: true };
    if (!view) {
      const { state } = session.connection;
      const isFull = state.game === 'arena' && state.robots.length >= MOST_ROBOTS;
      return {
        text: isFull
          ? msg('The map is full. You get a robot when somebody leaves.')
          : msg('Press a key to get your robot.'),
      };
    }
    const { arena, robot } = view;
    if (robot.energy === 0)
      return {
        text: msg(str`Out of energy! You keep your bag, and are back in ${secondsOut(arena, robot)} s.`),
        isUrgent: true,
      };
    if (pilot.fault) return { text: pilot.fault(), isUrgent: true };
    if (pilot.isDriving && pilot.refusal)
      return { text: `${msg('Your program’s choice does nothing.')} ${explain(pilot.refusal)}` };
    if (pilot.isDriving) return { text: msg('Your program is driving. Press a key to take over.') };
    const beside = arena.items.filter(
      ({ row, col }) => Math.abs(row - robot.row) + Math.abs(col - robot.col) === 1,
    );
    if (beside.some(({ kind }) => isCollectable(ITEMS[kind])))
      return { text: msg('Press Use to collect it!') };
    if (beside.some(({ kind }) => kind === 'tree') && robot.energy < FRESH_ENERGY)
      return { text: msg('Hold Use to recharge at the tree.') };
    if (robot.energy < LOW_ENERGY)
      return { text: msg('Low on energy! Follow the arrow to a tree.'), isUrgent: true };
    return { text: msg('Drive next to a jewel, and press Use. Red is worth 100, green 50 and blue 10.') };
  }
}
