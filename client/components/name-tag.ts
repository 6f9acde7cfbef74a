import { html, type TemplateResult } from 'lit';

/** A player's name, with their colour. */
export function nameTag(player: { readonly name: string; readonly hue: number } | undefined): TemplateResult {
  // What tells two equal names apart stays in sight when the rest is cut short.
  const [, name = player?.name, apart] = /^(.+)( \([\w ]{1,12}\))$/.exec(player?.name ?? '') ?? [];
  return html`<span class="name-tag" translate="no" .style=${`--hue:${player?.hue ?? 0}`}
    ><bdi>${name}</bdi>${apart && html`<small>${apart}</small>`}</span
  >`;
}
