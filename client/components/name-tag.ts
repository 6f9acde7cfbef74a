import { html, type TemplateResult } from 'lit';

/** A player's name, with their colour. */
export function nameTag(player: { readonly name: string; readonly hue: number } | undefined): TemplateResult {
  return html`<span class="name-tag" .style=${`--hue:${player?.hue ?? 0}`}
    ><bdi translate="no">${player?.name}</bdi></span
  >`;
}
