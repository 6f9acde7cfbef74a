import { KEYS, type JewelsCommand } from '../../../shared/games/jewels/state.ts';

const PHYSICAL_KEYS: Readonly<Record<string, string>> = {
  KeyW: 'w',
  KeyA: 'a',
  KeyS: 's',
  KeyD: 'd',
  KeyG: 'g',
  ArrowUp: 'w',
  ArrowLeft: 'a',
  ArrowDown: 's',
  ArrowRight: 'd',
};

/** It goes by where a key lies, not by what it types, so that AZERTY and Caps Lock make no difference. */
export function commandOfKey(code: string): JewelsCommand | undefined {
  return KEYS.get(PHYSICAL_KEYS[code] ?? '');
}
