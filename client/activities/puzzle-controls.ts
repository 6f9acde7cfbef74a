import { msg, str } from '@lit/localize';
import { html, nothing, type TemplateResult } from 'lit';
import type { PuzzleActivity } from '../../shared/activities/models.ts';
import { choice } from '../components/fields.ts';
import { seedField, toggle } from '../components/option-fields.ts';
import type { OwnBoard } from '../sdk/own-board.ts';
import type { Session } from '../session/session.ts';

/** A player's progress in an activity with own boards, followed by their best attempt. */
export function puzzleProgress(
  { connection, ownBoard, isOpenWork }: Session,
  progress: (board: OwnBoard) => string,
): string {
  if (!ownBoard) return '';
  const { score } = ownBoard.own.best.mark;
  if (score === null) return progress(ownBoard);
  // The rank follows the score by a moment, and is not shown beside another than the one that it is for.
  const rank = !isOpenWork && connection.standing?.score === score && connection.standing.rank;
  return `${progress(ownBoard)}\n${rank ? msg(str`Your best: ${score} (rank ${rank})`) : msg(str`Your best: ${score}`)}`;
}

/** The choice of how long an activity lasts, which may be until the host ends it. */
export function timeChoice(
  seconds: number | null | undefined,
  onChoose: (seconds: number | null | undefined) => void,
): TemplateResult {
  const minutes = [1, 2, 3, 5, 10, 15, 30].map((count) => [count * 60, msg(str`${count} min`)] as const);
  return choice(msg('Time'), [...minutes, [null, msg('no timer')]], seconds, onChoose);
}

/** The options that activities with own boards have in common: how long, and on which board. */
export function puzzleOptions<
  Start extends {
    readonly seconds?: number | null;
    readonly open?: boolean;
    readonly from?: 'fresh' | 'present';
    readonly seed?: number;
  },
>(command: Start, onChange: (command: Start) => void, isOwnGame: boolean): TemplateResult {
  const isPresent = command.from === 'present';
  const choose = (isOn: boolean): void => onChange({ ...command, from: isOn ? 'present' : 'fresh' });
  return html`
    ${command.open ? nothing : timeChoice(command.seconds, (seconds) => onChange({ ...command, seconds }))}
    ${isOwnGame || isPresent ? toggle(msg('Use the present board'), isPresent, choose) : nothing}
    ${isPresent ? nothing : seedField(command.seed, (seed) => onChange({ ...command, seed }))}
  `;
}

/** Whether the finale of an activity with own boards has the stage: it has ended, and the host has put no single board there. */
export function showsFinale(
  { connection }: Session,
  { results, spotlight }: PuzzleActivity,
): true | undefined {
  return (results && !spotlight && connection.role !== 'play') || undefined;
}
