import { msg } from '@lit/localize';
import { html, nothing, type TemplateResult } from 'lit';
import { customElement, property, state } from 'lit/decorators.js';
import { OWN_LIMITS } from '../../../shared/activities/code/challenge.ts';
import type { OwnChallenge } from '../../../shared/activities/code/model.ts';
import { isCollectable, ITEMS } from '../../../shared/games/jewels/items.ts';
import { solve } from '../../../shared/games/jewels/solver.ts';
import type { Jewels } from '../../../shared/games/jewels/state.ts';
import { jewelsTerminal } from '../../../shared/games/jewels/terminal.ts';
import '../../board/picture.ts';
import { icon } from '../../components/icons.ts';
import { numberField, toggle } from '../../components/option-fields.ts';
import { View } from '../../components/view.ts';
import { jewelsAppearance } from '../../games/jewels/appearance.ts';
import '../../games/jewels/editor.ts';
import { mapsOf, type OwnMap } from './own-maps.ts';

type Listed = Pick<OwnMap, 'text' | 'isHidden'>;

function doubtAbout({ map, problem }: OwnMap): string {
  if (map && !map.items.some(({ kind }) => isCollectable(ITEMS[kind]))) return msg('It needs a jewel.');
  return problem ?? (map && !solve(map) ? msg('The computer found no way to collect every jewel.') : '');
}

/** The maps of a challenge that is being made, and a brush for the chosen one. It emits `edit` with the fields that change. */
@customElement('gr-challenge-maps')
export class ChallengeMaps extends View {
  @property({ attribute: false }) challenge!: OwnChallenge;
  @state() private place = 0;

  override render(): TemplateResult {
    const all = mapsOf(this.challenge);
    const chosen = all[Math.min(this.place, all.length - 1)];
    const doubts = all.map(doubtAbout);
    const thumbnail = (each: OwnMap, place: number): TemplateResult =>
      html`<li>
        <button aria-pressed=${each === chosen} @click=${() => (this.place = place)}>
          ${each.map ? html`<gr-picture .scene=${jewelsAppearance.scene(each.map)}></gr-picture>` : nothing}${each.name}
        </button>
      </li>`;
    const doubted = doubts.findIndex(Boolean);
    return html`<div>
        <p>
          ${msg('One program has to clear all the maps. Students see a hidden one only when their program fails on it.')}
        </p>
        <ul class="thumbnails">
          ${all.map(thumbnail)}
        </ul>
        ${chosen ? this.#tools(all, chosen) : nothing}
        <p class="problem" role="status">${doubted < 0 ? '' : `${all[doubted]?.name}: ${doubts[doubted]}`}</p>
      </div>
      ${chosen?.map ? html`<gr-jewels-editor .board=${chosen.map} @edit=${({ detail }: CustomEvent<Jewels>) => this.#redraw(all, chosen, detail)}></gr-jewels-editor>` : html`<pre>${chosen?.text}</pre>`}`;
  }

  #tools(all: readonly OwnMap[], chosen: OwnMap): TemplateResult {
    const { map, isHidden } = chosen;
    const hasSpace = (hidden: boolean): boolean =>
      all.filter((each) => each.isHidden === hidden).length < (hidden ? OWN_LIMITS.hidden : OWN_LIMITS.maps);
    const others = all.filter((each) => each !== chosen);
    const isNeeded = others.every((each) => each.isHidden);
    const add = (to: readonly Listed[], hidden: boolean): void => {
      const added = { text: chosen.text, isHidden: hidden };
      this.#set([...to, added], added);
    };
    const setEnergy = (energy: number | null): void => {
      if (!map) return;
      const items = map.items.filter(({ kind }) => energy !== null || kind !== 'radioactive');
      this.#redraw(all, chosen, { ...map, energy, items });
    };
    return html`<div class="row">
        <button ?disabled=${!hasSpace(false)} @click=${() => add(all, false)}>
          ${icon('plus')}${msg('Add a copy')}
        </button>
        <button ?disabled=${!hasSpace(true)} @click=${() => add(all, true)}>
          ${icon('plus')}${msg('Add a hidden copy')}
        </button>
        <button ?disabled=${isNeeded} @click=${() => this.#set(others, others[0])}>
          ${icon('erase')}${msg('Delete this map')}
        </button>
      </div>
      ${isNeeded || !hasSpace(!isHidden) ? nothing : toggle(msg('Hide this map'), isHidden, (isOn) => add(others, isOn))}
      ${map ? numberField(msg('Energy'), map.energy ?? undefined, [1, 999], setEnergy, { word: msg('no limit'), onEmpty: () => setEnergy(null) }) : nothing}`;
  }

  #redraw(all: readonly OwnMap[], chosen: OwnMap, map: Jewels): void {
    const redrawn = { ...chosen, text: jewelsTerminal.text(map) };
    this.#set(
      all.map((each) => (each === chosen ? redrawn : each)),
      redrawn,
    );
  }

  /** Each map that can be read is written with its own energy, so the challenge needs no rules. */
  #set(all: readonly Listed[], chosen: Listed | undefined): void {
    const sorted = [false, true].map((hidden) => all.filter(({ isHidden }) => isHidden === hidden));
    const { rules } = this.challenge;
    const printed = new Map(
      mapsOf(this.challenge).map(({ text, map }) => [text, rules && map ? jewelsTerminal.text(map) : text]),
    );
    const [maps, hidden] = sorted.map((some) => some.map(({ text }) => printed.get(text) ?? text));
    this.place = Math.max(
      0,
      sorted.flat().findIndex((each) => each === chosen),
    );
    this.dispatchEvent(new CustomEvent('edit', { detail: { maps, hidden, rules: undefined } }));
  }
}
