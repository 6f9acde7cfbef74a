import { defaultKeymap, history, historyKeymap, indentWithTab } from '@codemirror/commands';
import { pythonLanguage } from '@codemirror/lang-python';
import {
  bracketMatching,
  HighlightStyle,
  indentOnInput,
  indentUnit,
  syntaxHighlighting,
} from '@codemirror/language';
import { EditorState, StateEffect, StateField, type Extension } from '@codemirror/state';
import { Decoration, EditorView, keymap, lineNumbers, type DecorationSet } from '@codemirror/view';
import { tags } from '@lezer/highlight';

/** What a phone's keyboard or a word processor puts in the place of what was meant. */
const LOOK_ALIKES: readonly (readonly [RegExp, string])[] = [
  [/[“”„«»]/g, '"'],
  [/[‘’‚]/g, "'"],
  [/[\u00a0\u202f]/g, ' '],
  [/[–−]/g, '-'],
  [/\t/g, '    '],
  [/[\0\u200b\ufeff\p{Cs}]/gu, ''],
];

function plain(text: string): string {
  return LOOK_ALIKES.reduce((mended, [wrong, right]) => mended.replace(wrong, right), text);
}

const plainTyping = EditorState.transactionFilter.of((transaction) => {
  const changes: { from: number; to: number; insert: string }[] = [];
  transaction.changes.iterChanges((_from, _to, from, to, inserted) => {
    const typed = inserted.toString();
    if (plain(typed) !== typed) changes.push({ from, to, insert: plain(typed) });
  });
  return changes.length > 0 ? [transaction, { changes, sequential: true }] : transaction;
});

/** Marks one line as the one that runs, or as the one that is wrong. */
export const markLine = StateEffect.define<
  { readonly line: number; readonly as: 'lit' | 'wrong' } | undefined
>();

const markedLine = StateField.define<DecorationSet>({
  create: () => Decoration.none,
  update(marks, { effects, changes, state: { doc } }) {
    const effect = effects.find((each) => each.is(markLine));
    if (!effect) return marks.map(changes);
    const { line = 0, as = '' } = effect.value ?? {};
    return line < 1
      ? Decoration.none
      : Decoration.set(Decoration.line({ class: as }).range(doc.line(Math.min(line, doc.lines)).from));
  },
  provide: (field) => EditorView.decorations.from(field),
});

const LOOK = [
  EditorView.theme({
    // Below 16 px, an iPhone zooms in on whatever is typed in.
    '&': { height: '100%', fontSize: '16px' },
    '&.cm-focused': { outline: 'none' },
    '.cm-scroller': { fontFamily: 'var(--mono)', lineHeight: '1.4' },
    '.cm-content': { caretColor: 'currentColor' },
    '.cm-gutters': { border: '0', background: 'var(--ground)', color: 'var(--muted)' },
    '.lit': { background: 'var(--lit-line)', boxShadow: 'inset 3px 0 var(--sun)' },
    '.wrong': { background: 'var(--wrong-line)', boxShadow: 'inset 3px 0 var(--danger)' },
  }),
  syntaxHighlighting(
    HighlightStyle.define([
      { tag: [tags.keyword, tags.bool, tags.null], color: 'var(--keyword)', fontWeight: 'bold' },
      { tag: [tags.string, tags.number], color: 'var(--literal)' },
      { tag: tags.comment, color: 'var(--muted)' },
    ]),
  ),
];

/** CodeMirror as a beginner needs it. */
export function pythonExtensions(label: string): Extension {
  return [
    pythonLanguage,
    lineNumbers(),
    history(),
    indentUnit.of('    '),
    indentOnInput(),
    bracketMatching(),
    keymap.of([...defaultKeymap, ...historyKeymap, indentWithTab]),
    plainTyping,
    markedLine,
    EditorView.contentAttributes.of({
      'aria-label': label,
      autocapitalize: 'none',
      autocorrect: 'off',
      spellcheck: 'false',
      tabindex: '0',
    }),
    LOOK,
  ];
}
