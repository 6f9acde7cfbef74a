const MOST_STEPS = 200;

/** The versions of something that is being edited, with undo and redo. */
export class EditHistory<Version> {
  #undoable: Version[] = [];
  #redoable: Version[] = [];
  #gesture: unknown;

  constructor(public present: Version) {}

  get canUndo(): boolean {
    return this.#undoable.length > 0;
  }

  get canRedo(): boolean {
    return this.#redoable.length > 0;
  }

  /** The present version, after those that undo would bring back first. The very first one is not among them. */
  latest(count: number): Version[] {
    return [...this.#undoable, this.present].slice(1).slice(-count);
  }

  /** Edits that follow each other in one gesture, such as a stroke over several cells, are undone together. */
  record(version: Version, gesture: unknown): void {
    if (gesture !== this.#gesture) this.#undoable = [...this.#undoable.slice(-MOST_STEPS), this.present];
    this.#gesture = gesture;
    this.#redoable = [];
    this.present = version;
  }

  undo(): void {
    this.#move(this.#undoable, this.#redoable);
  }

  redo(): void {
    this.#move(this.#redoable, this.#undoable);
  }

  #move(from: Version[], to: Version[]): void {
    const version = from.pop();
    if (version === undefined) return;
    to.push(this.present);
    this.present = version;
    this.#gesture = undefined;
  }
}
