import { msg } from '@lit/localize';
import type { ReactiveController, ReactiveControllerHost, TemplateResult } from 'lit';
import { soundIsOff } from '../browser/storage.ts';
import type { Cue } from '../components/cue.ts';
import { iconButton } from '../components/icons.ts';

/** Each cue's notes, in semitones above middle C. */
const TUNES: Readonly<Record<Cue, readonly number[]>> = {
  arrival: [16, 19],
  count: [12],
  save: [19, 24],
  news: [7, 12, 16],
  victory: [12, 16, 19, 24, 19, 24],
  defeat: [7, 6, 5, 0],
};
const MIDDLE_C = 261.63;
const NOTE_SECONDS = 0.13;
const VOLUME = 0.06;

/** The projector's sound: a few quiet notes for each cue, made on the spot. */
export class Sound implements ReactiveController {
  #audio: AudioContext | undefined;
  #busyUntil = 0;

  constructor(private readonly host: ReactiveControllerHost) {
    host.addController(this);
  }

  hostConnected(): void {
    addEventListener('cue', this.#onCue);
  }

  hostDisconnected(): void {
    removeEventListener('cue', this.#onCue);
  }

  /** The button that turns it off and on. */
  button(): TemplateResult {
    const isOff = soundIsOff.get();
    return iconButton(
      isOff ? 'mute' : 'sound',
      isOff ? msg('Turn the sound on') : msg('Turn the sound off'),
      () => {
        soundIsOff.set(!isOff);
        this.#play('count');
        this.host.requestUpdate();
      },
    );
  }

  readonly #onCue = (event: Event): void => {
    if (event instanceof CustomEvent) this.#play(event.detail);
  };

  #play(name: Cue): void {
    if (soundIsOff.get()) return;
    const audio = (this.#audio ??= new AudioContext());
    // A browser keeps a page silent until it has been clicked. Notes must not pile up for that moment.
    if (audio.state !== 'running') return void audio.resume();
    // Thirty arrivals at once are one sound, but nothing drowns an ending.
    if (audio.currentTime < this.#busyUntil && name !== 'victory' && name !== 'defeat') return;
    for (const [place, semitones] of TUNES[name].entries()) {
      const start = audio.currentTime + place * NOTE_SECONDS;
      const note = new OscillatorNode(audio, {
        type: 'triangle',
        frequency: MIDDLE_C * 2 ** (semitones / 12),
      });
      const volume = new GainNode(audio, { gain: 0 });
      this.#busyUntil = start + NOTE_SECONDS * 2;
      volume.gain
        .setValueAtTime(0, start)
        .linearRampToValueAtTime(VOLUME, start + 0.01)
        .exponentialRampToValueAtTime(0.001, this.#busyUntil);
      note.connect(volume).connect(audio.destination);
      note.start(start);
      note.stop(this.#busyUntil);
    }
  }
}
