import { msg, str } from '@lit/localize';
import { PYTHON_LIMITS } from '../../../../shared/activities/code/python-source.ts';
import type { PythonError, PythonResult } from './runtime.ts';

/** By the kinds that `runner.py` gives. */
function sentenceOf({ kind, word, suggestion, message }: PythonError): string {
  const sentences: Record<string, () => string> = {
    colon: () => msg('A colon “:” is missing at the end.'),
    'indent-missing': () => msg('After a line that ends in “:”, the next one has to be indented.'),
    'indent-extra': () => msg('It is indented too far. Take the spaces at its start away.'),
    'indent-uneven': () => msg('Its indent matches no line above it. Indent by four spaces at a time.'),
    quote: () => msg('A quotation mark is opened, and never closed.'),
    bracket: () => msg('The brackets do not match. Each that opens needs one that closes.'),
    print: () => msg('What “print” shows goes between brackets: print("hello").'),
    character: () => msg('It has a character that Python does not know. Type the line again.'),
    equals: () => msg('To compare two things, write “==”. One “=” gives a name a value.'),
    syntax: () => msg('Python cannot read it. Look for a missing comma, bracket or colon.'),
    name: () =>
      suggestion
        ? msg(str`Python does not know “${word}”. Did you mean ${suggestion}?`)
        : msg(str`Python does not know “${word}”. Give it a value, or define it, further up.`),
    unbound: () =>
      msg(str`“${word}” has no value inside this function yet. Give it one there, or pass it in.`),
    uncalled: () => msg(str`“${word}” does nothing without brackets. Write ${word}(…).`),
    arguments: () => msg(str`“${word}” is given too many or too few things between its brackets.`),
    choice: () => msg(str`${word} will not do here. Write one of ${suggestion}.`),
    'text-and-number': () => msg('A text and a number do not go together here. Use str(…) or int(…).'),
    range: () => msg('A loop cannot go through a number. To repeat five times, write range(5).'),
    'no-function': () =>
      msg('What stands before the brackets is no function. Has a variable taken its name?'),
    index: () => msg('The list has no item at that place. Counting begins at 0.'),
    key: () => msg('The dictionary does not have that key.'),
    zero: () => msg('Nothing can be divided by zero.'),
    recursion: () => msg('A function keeps calling itself, and never stops.'),
    memory: () => msg('The program needs too much memory. Is a list growing without end?'),
    input: () => msg('Nobody can type an answer while the robot runs, so there is no input().'),
    import: () => msg(str`“${word}” cannot be imported here. There are ${suggestion}.`),
  };
  return (Object.hasOwn(sentences, kind) && sentences[kind]?.()) || message;
}

/** Why some Python has ended as it has, naming the line at which it did. */
export function endingOfPython({ ending, error, line }: PythonResult): string {
  if (ending === 'error' && error) return msg(str`Line ${error.line}: ${sentenceOf(error)}`);
  const sentences: Partial<Record<PythonResult['ending'], string>> = {
    won: msg('Every jewel!'),
    occupied: msg(str`Line ${line}: ${msg('Something is in the way.')}`),
    'out-of-bounds': msg(str`Line ${line}: ${msg('The map ends there.')}`),
    'out-of-energy': msg(str`Line ${line}: ${msg('The robot is out of energy.')}`),
    'too-long': msg(str`It ran too long, and was stopped at line ${line}. Does a loop never end?`),
    printing: msg(str`It printed too much, and was stopped at line ${line}. Does a loop never end?`),
    'timed-out': msg(
      str`It was stopped after ${PYTHON_LIMITS.seconds} seconds. Does a loop never end, or is a number very large?`,
    ),
  };
  return (
    sentences[ending] ??
    (line
      ? msg('The program has ended, and a jewel is left.')
      : msg('Write a line such as move("east") first.'))
  );
}
