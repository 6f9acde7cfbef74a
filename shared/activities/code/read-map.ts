import { isCollectable, ITEMS } from '../../games/jewels/items.ts';
import { beginJewels } from '../../games/jewels/presets.ts';
import { readJewels } from '../../games/jewels/reader.ts';
import type { Rules } from '../../games/jewels/state.ts';
import { jewelsTerminal } from '../../games/jewels/terminal.ts';
import { Refusal } from '../../refusal.ts';
import { SCENARIO_LIMITS } from '../../scenario/limits.ts';
import { Problems } from '../../scenario/problems.ts';
import { openScenario } from '../../scenario/source.ts';

/** A teacher's map as the game prints it. Unless the challenge names its rules, a map has energy if it says how much, or has radiation. */
export function readMap(scenario: string, rules: Rules | undefined): string {
  const problems = new Problems();
  const { size, items, robot, energy } = readJewels(
    openScenario(scenario, SCENARIO_LIMITS, problems),
    problems,
    rules,
  );
  const needsEnergy = typeof energy === 'number' || items.some(({ kind }) => kind === 'radioactive');
  const map = beginJewels(
    { size, items, ...(robot && { robot }), energy: energy ?? null },
    rules ?? (needsEnergy ? 'energy' : 'classic'),
    0,
  );
  const [unread] = problems.unread;
  if (unread) throw new Refusal('bad-scenario', unread.message);
  if (map.energy === 0) throw new Refusal('bad-scenario', 'The robot has no energy.');
  if (!items.some(({ kind }) => isCollectable(ITEMS[kind])))
    throw new Refusal('bad-scenario', 'No jewel is left.');
  return jewelsTerminal.text(map);
}
