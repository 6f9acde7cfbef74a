import { msg, str } from '@lit/localize';
import { html, type TemplateResult } from 'lit';
import type { DrawnMap } from '../../../shared/activities/code/maps.ts';
import { icon } from '../../components/icons.ts';
import type { Execution } from './execution.ts';

/** A teacher's buttons that run a program, step it, and go to the next map. `begin` puts the robot at the start of one. */
export function runButtons(
  execution: Execution,
  maps: readonly DrawnMap[],
  begin: (drawn: DrawnMap) => Execution,
  onRun?: () => unknown,
): TemplateResult {
  const { drawn, isPlaying } = execution;
  const place = Math.max(
    0,
    maps.findIndex(({ seed }) => seed === drawn.seed),
  );
  const advance = (way: 'play' | 'step'): Promise<void> =>
    (execution.isOver ? begin(drawn) : execution).advance(way);
  return html`<div class="row">
    <button class="primary" @click=${() => (isPlaying ? execution.pause() : advance('play').then(onRun))}>
      ${icon(isPlaying ? 'pause' : 'play')}${isPlaying ? msg('Pause') : msg('Run')}
    </button>
    <button data-repeats @click=${() => advance('step')}>${icon('step')}${msg('One step')}</button>
    <button data-repeats @click=${() => begin(maps[(place + 1) % maps.length] ?? drawn).pause()}>
      ${msg(str`Map ${place + 1}/${maps.length}`)}
    </button>
  </div>`;
}
