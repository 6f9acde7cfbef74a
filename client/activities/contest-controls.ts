import { msg, str } from '@lit/localize';
import { html, nothing, type TemplateResult } from 'lit';
import type { Contest } from '../../shared/activities/models.ts';
import { choice, seedField, toggle } from '../components/fields.ts';
import type { OwnBoard } from '../sdk/own-board.ts';
import type { Session } from '../session/session.ts';

/** A player's progress in a contest, followed by their best attempt. */
export function contestProgress({ connection }: Session, progress: (board: OwnBoard) => string): string {
  const { ownBoard, seat, wall } = connection;
  if (!ownBoard) return '';
  const { score } = ownBoard.own.best.mark;
  const tiles = wall?.activityId === ownBoard.contest.id ? wall.tiles : [];
  const rank = tiles.find((tile) => tile.seat === seat)?.rank;
  if (score === null || rank === undefined) return progress(ownBoard);
  return `${progress(ownBoard)}\n${msg(str`Your best: ${score} (rank ${rank})`)}`;
}

/** The choice of how long an activity lasts, which may be until the host ends it. */
export function timeChoice(
  seconds: number | null | undefined,
  onChoose: (seconds: number | null | undefined) => void,
): TemplateResult {
  const minutes = [1, 2, 3, 5, 10, 15, 30].map((count) => [count * 60, msg(str`${count} min`)] as const);
  return choice(msg('Time'), [...minutes, [null, msg('no timer')]], seconds, onChoose);
}

/** The options that contests have in common: how long, and on which board. */
export function contestOptions<
  Start extends {
    readonly seconds?: number | null;
    readonly from?: 'fresh' | 'present';
    readonly seed?: number;
  },
>(command: Start, onChange: (command: Start) => void): TemplateResult {
  return html`
    ${timeChoice(command.seconds, (seconds) => onChange({ ...command, seconds }))}
    ${toggle(msg('Use the present board'), command.from === 'present', (isOn) => onChange({ ...command, from: isOn ? 'present' : 'fresh' }))}
    ${command.from === 'present' ? nothing : seedField(command.seed, (seed) => onChange({ ...command, seed }))}
  `;
}

/** Whether a contest's finale has the stage: it has ended, and the host has put no single board there. */
export function showsFinale({ connection }: Session, { results, spotlight }: Contest): true | undefined {
  return (results && !spotlight && connection.role !== 'play') || undefined;
}
