import { msg, str } from '@lit/localize';

/** A step's notes for the teacher: what to ask, what to expect of the class, and the answer. */
export function notes(ask: string, expect: string, answer: string): string {
  return [msg(str`Ask: ${ask}`), msg(str`Expect: ${expect}`), msg(str`Answer: ${answer}`)].join('\n');
}
