import { fromParsed, looksLikeJson, parseJson, type Value } from './json.ts';
import { checkLength, type ScenarioLimits } from './limits.ts';
import { plainText } from './text.ts';

/** A scenario, told apart into the two forms that a game's reader has to know. */
export type Source =
  { readonly form: 'json'; readonly value: Value } | { readonly form: 'text'; readonly text: string };

/** Opens a file's bytes, its text, or its parsed JSON. */
export function openScenario(scenario: unknown, limits: ScenarioLimits): Source {
  if (typeof scenario !== 'string' && !(scenario instanceof Uint8Array)) {
    return { form: 'json', value: fromParsed(scenario, limits.scenarioDepth) };
  }
  checkLength(scenario.length, limits);
  const text = plainText(scenario);
  return looksLikeJson(text)
    ? { form: 'json', value: parseJson(text, limits.scenarioDepth) }
    : { form: 'text', text };
}
