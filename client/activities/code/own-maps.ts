import { msg, str } from '@lit/localize';
import type { OwnChallenge } from '../../../shared/activities/code/model.ts';
import { printedMap } from '../../../shared/activities/code/printed-map.ts';
import { readMap } from '../../../shared/activities/code/read-map.ts';
import type { Jewels } from '../../../shared/games/jewels/state.ts';
import { messageOf } from '../../../shared/refusal.ts';

/** One map of a challenge that is being made. One from a file may be unreadable, and is then kept as it is. */
export interface OwnMap {
  readonly text: string;
  readonly isHidden: boolean;
  readonly name: string;
  readonly map: Jewels | undefined;
  readonly problem?: string;
}

/** What the editor itself writes. It can draw that even while it has no jewel. */
const PRINTED = /^(?:(?:\S\S[ \n])+)[^\n]*Bag total value: 0$/;

function read(text: string, rules: OwnChallenge['rules']): Pick<OwnMap, 'map' | 'problem'> {
  try {
    return { map: printedMap(readMap(text, rules)) };
  } catch (error) {
    return { map: PRINTED.test(text) ? printedMap(text) : undefined, problem: messageOf(error) };
  }
}

const known = new WeakMap<OwnChallenge, OwnMap[]>();

/** A challenge's maps, the hidden ones last. */
export function mapsOf(challenge: OwnChallenge): OwnMap[] {
  const { maps, hidden = [], rules } = challenge;
  const all = known.get(challenge) ?? [
    ...maps.map((text, place) => ({
      text,
      isHidden: false,
      name: msg(str`Map ${place + 1}`),
      ...read(text, rules),
    })),
    ...hidden.map((text, place) => ({
      text,
      isHidden: true,
      name: msg(str`Hidden map ${place + 1}`),
      ...read(text, rules),
    })),
  ];
  known.set(challenge, all);
  return all;
}
