import type { ErrorCode } from '../../shared/refusal.ts';
import type { Command } from '../../shared/room/commands.ts';
import { codeOf, explainError } from '../locales/refusals.ts';

/** How long news stays on show. */
const SHOWN_MS = 5000;

/** After these, the command's author cannot see from the board alone what became of it. */
const LOST: readonly ErrorCode[] = ['offline', 'timeout', 'expired', 'unavailable'];

/** Something that has just happened. Its words follow the page's language. */
export interface Notice {
  text(): string;
  /** Set if it is the refusal of something that this viewer did. */
  readonly code?: ErrorCode;
}

/** A command that did not arrive, or got no answer. */
export interface LostCommand {
  readonly command: Command;
  /** Whether it is known to have had no effect. */
  readonly isCertain: boolean;
}

/** What one viewer has to be told: the latest news for a few seconds, and the commands that were lost. */
export class Notices {
  latest: Notice | undefined;
  lost: readonly LostCommand[] = [];
  #timer: ReturnType<typeof setTimeout> | undefined;

  constructor(private readonly onChange: () => void) {}

  /** News of the room gives way to a refusal that is still on show. */
  announce(text: () => string): void {
    if (!this.latest?.code) this.show({ text });
  }

  show(notice: Notice | undefined): void {
    this.latest = notice;
    clearTimeout(this.#timer);
    if (notice) this.#timer = setTimeout(() => this.show(undefined), SHOWN_MS);
    this.onChange();
  }

  /** Tells why something failed, and gives its code. */
  report(error: unknown, command?: Command): ErrorCode {
    const code = codeOf(error);
    if (command && LOST.includes(code)) {
      this.lost = [...this.lost, { command, isCertain: code !== 'timeout' }];
      this.onChange();
    } else this.show({ code, text: () => explainError(error) });
    return code;
  }

  /** Takes away a refusal, whose cause has passed. */
  clearRefusal(): void {
    if (this.latest?.code) this.show(undefined);
  }

  /** Takes away the lost commands, once a later one has arrived or the room has moved on. */
  forgetLost(): undefined {
    if (this.lost.length === 0) return;
    this.lost = [];
    this.onChange();
  }
}
