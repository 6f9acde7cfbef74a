import type { ReactiveController, ReactiveControllerHost } from 'lit';
import { Remembered } from '../browser/storage.ts';
import type { Session } from './session.ts';

const selection = new Remembered<{ readonly room: string; readonly piece?: number | undefined } | null>(
  'selection',
  null,
);

/** Keeps one piece selected on the host's tab and on the projector's, where both are in one browser. */
export class SharedSelection implements ReactiveController {
  #piece: number | undefined;

  constructor(
    host: ReactiveControllerHost,
    private readonly session: () => Session | undefined,
  ) {
    host.addController(this);
    selection.watch(() => {
      const [picked, own] = [selection.get(), session()];
      if (picked && picked.room === own?.connection.link.room) own.select((this.#piece = picked.piece));
    });
  }

  hostUpdated(): void {
    const session = this.session();
    if (!session || session.selected === this.#piece) return;
    this.#piece = session.selected;
    selection.set({ room: session.connection.link.room, piece: this.#piece });
  }
}
