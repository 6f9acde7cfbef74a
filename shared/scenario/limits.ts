import { msg, str } from '@lit/localize';
import { Refusal } from '../refusal.ts';

/** How large a scenario may be. */
export interface ScenarioLimits {
  readonly scenarioBytes: number;
  readonly scenarioDepth: number;
  /** The lines of a table or a map that are not empty, or the objects and lists of JSON. */
  readonly scenarioRows: number;
  /** The names and values in JSON. */
  readonly scenarioValues: number;
}

/** The limits of the pages and the command line, and of a server that sets no others. */
export const SCENARIO_LIMITS: ScenarioLimits = {
  scenarioBytes: 4 * 2 ** 20,
  scenarioDepth: 16,
  scenarioRows: 50_000,
  scenarioValues: 1_000_000,
};

/** Refuses a file for its size, which can be done before reading it. */
export function checkLength(bytes: number, { scenarioBytes } = SCENARIO_LIMITS): void {
  const megabytes = Number((scenarioBytes / 2 ** 20).toPrecision(3));
  if (bytes > scenarioBytes)
    throw new Refusal('too-large', msg(str`A scenario may be ${megabytes} MB at most.`));
}

/** Refuses a scenario as soon as too many of its rows have been counted. */
export function checkRows(rows: number, { scenarioRows }: ScenarioLimits): void {
  if (rows > scenarioRows)
    throw new Refusal('too-large', msg(str`A scenario may have ${scenarioRows} rows or records at most.`));
}

/** Refuses JSON as soon as too many of its names and values have been counted. */
export function checkValues(values: number, { scenarioValues }: ScenarioLimits): void {
  if (values > scenarioValues)
    throw new Refusal('too-large', msg(str`A scenario may have ${scenarioValues} names and values at most.`));
}
