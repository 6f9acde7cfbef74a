import { msg, str } from '@lit/localize';

/** A step's notes for the teacher: what to ask, what to expect of the class, and the answer. */
export function notes(ask: string, expect: string, answer: string, ...programs: string[]): string {
  const lines = [msg(str`Ask: ${ask}`), msg(str`Expect: ${expect}`), msg(str`Answer: ${answer}`)];
  return [...lines, ...programs.map((program) => `\`\`\`\n${program.trimEnd()}\n\`\`\``)].join('\n');
}
