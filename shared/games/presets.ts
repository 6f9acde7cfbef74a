import { Refusal } from '../refusal.ts';
import type { Setup } from './game.ts';

/** Finds the preset that a setup names, or else the fallback; nothing if it brings a scenario. */
export function choosePreset<Preset>(
  presets: Readonly<Record<string, Preset>>,
  { preset, scenario }: Setup,
  fallback: string,
): Preset | undefined {
  if (scenario !== undefined) {
    if (preset !== undefined) throw new Refusal('bad-request', 'Give a preset or a scenario, not both.');
    return undefined;
  }
  const name = preset ?? fallback;
  if (Object.hasOwn(presets, name)) return presets[name];
  throw new Refusal('bad-request', `There is no preset "${name}". Try ${Object.keys(presets).join(', ')}.`);
}
