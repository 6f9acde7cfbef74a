/** The version of the exported form that this release writes, and the newest that it reads. */
export const SCENARIO_VERSION = 1;

/** A board as a file that loads back the same. */
export function exportScenario(board: object): string {
  const lines = Object.entries({ format: 'gridroom', version: SCENARIO_VERSION, ...board }).map(
    ([key, value]) => {
      const isList = Array.isArray(value) && value.length > 0;
      const text = isList
        ? `[\n${value.map((item) => `    ${JSON.stringify(item)}`).join(',\n')}\n  ]`
        : JSON.stringify(value);
      return `  "${key}": ${text}`;
    },
  );
  return `{\n${lines.join(',\n')}\n}\n`;
}
