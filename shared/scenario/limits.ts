import { msg, str } from '@lit/localize';
import { Refusal } from '../refusal.ts';

/** How large a scenario may be. */
export interface ScenarioLimits {
  readonly scenarioBytes: number;
  readonly scenarioDepth: number;
  /** The most rows, and the most columns, of an ocean. */
  readonly oceanSide: number;
}

/** The limits of the pages and the command line, and of a server that sets no others. */
export const SCENARIO_LIMITS: ScenarioLimits = {
  scenarioBytes: 4 * 2 ** 20,
  scenarioDepth: 16,
  oceanSide: 100,
};

/** Refuses a file for its size, which can be done before reading it. */
export function checkLength(bytes: number, { scenarioBytes } = SCENARIO_LIMITS): void {
  const megabytes = Number((scenarioBytes / 2 ** 20).toPrecision(3));
  if (bytes > scenarioBytes)
    throw new Refusal('too-large', msg(str`A scenario may be ${megabytes} MB at most.`));
}
