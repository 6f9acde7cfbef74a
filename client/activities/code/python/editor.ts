import { indentLess, indentMore, undo } from '@codemirror/commands';
import { Compartment, EditorState } from '@codemirror/state';
import { EditorView } from '@codemirror/view';
import { msg } from '@lit/localize';
import { html, type PropertyValues, type TemplateResult } from 'lit';
import { customElement, property } from 'lit/decorators.js';
import { icon } from '../../../components/icons.ts';
import { View } from '../../../components/view.ts';
import { markLine, pythonExtensions } from './code-mirror.ts';
import './python.css';

/** What a phone's keyboard hides behind a second page. A pair is put in whole, with the cursor inside. */
const KEYS = [':', '()', '""', '[]', '_', '='];

/** The page's shortcuts must not take what is typed here. Esc frees the Tab key, and must not close a dialog too. */
function keepKey(event: KeyboardEvent): void {
  event.stopPropagation();
  if (event.key === 'Escape') event.preventDefault();
}

/** An editor of Python. It emits `edit` with the text. */
@customElement('gr-python-editor')
export class PythonEditor extends View {
  /** What is put in the editor, at first and whenever it is something else than what is there. */
  @property({ attribute: false }) source = '';
  @property({ attribute: false }) line: number | undefined;
  /** Whether that line has an error, or runs. */
  @property({ attribute: false }) isWrong = false;
  @property({ attribute: false }) isHeld = false;
  @property() label = '';
  readonly #holding = new Compartment();
  #view: EditorView | undefined;

  override render(): TemplateResult {
    const press = (name: string, face: unknown, action: (view: EditorView) => unknown): TemplateResult => {
      const onClick = (): void => {
        if (this.#view) action(this.#view);
        this.#view?.focus();
      };
      // A press must not take the focus, or a phone would put its keyboard away.
      return html`<button
        type="button"
        data-repeats
        aria-label=${name}
        title=${name}
        @mousedown=${(event: Event) => event.preventDefault()}
        @click=${onClick}
      >
        ${face}
      </button>`;
    };
    const type =
      (keys: string) =>
      (view: EditorView): void => {
        const { from, to } = view.state.selection.main;
        view.dispatch({
          changes: { from, to, insert: keys },
          selection: { anchor: from + 1 },
          userEvent: 'input',
        });
      };
    return html`<div class="code-mirror" translate="no" @keydown=${keepKey}></div>
      <div class="keys" translate="no">
        ${press(msg('Indent'), icon('east'), indentMore)}${press(msg('Indent less'), icon('west'), indentLess)}
        ${KEYS.map((keys) => press(keys, keys, type(keys)))}${press(msg('Undo'), icon('undo'), undo)}
      </div>`;
  }

  override firstUpdated(): void {
    // In a shadow root CodeMirror adopts its style sheet. Elsewhere it would make a `<style>`, which the pages' policy forbids.
    const root = this.querySelector('.code-mirror')?.attachShadow({ mode: 'open' });
    const onChange = EditorView.updateListener.of(({ docChanged, state }) => {
      const source = docChanged ? state.doc.toString() : this.source;
      if (source !== this.source)
        this.dispatchEvent(new CustomEvent('edit', { detail: (this.source = source) }));
    });
    const extensions = [pythonExtensions(this.label || msg('Your Python')), this.#holding.of([]), onChange];
    this.#view = root && new EditorView({ doc: this.source, extensions, parent: root, root });
  }

  override updated(changes: PropertyValues): void {
    const view = this.#view;
    if (!view) return;
    if (view.state.doc.toString() !== this.source)
      view.dispatch({ changes: { from: 0, to: view.state.doc.length, insert: this.source } });
    if (changes.has('isHeld'))
      view.dispatch({ effects: this.#holding.reconfigure(EditorState.readOnly.of(this.isHeld)) });
    if (!changes.has('line') && !changes.has('isWrong')) return;
    const { doc } = view.state;
    const line = Math.min(this.line ?? 0, doc.lines);
    const mark = markLine.of({ line, as: this.isWrong ? 'wrong' : 'lit' });
    view.dispatch({ effects: line > 0 ? [mark, EditorView.scrollIntoView(doc.line(line).from)] : mark });
  }

  override disconnectedCallback(): void {
    super.disconnectedCallback();
    this.#view?.destroy();
  }
}
