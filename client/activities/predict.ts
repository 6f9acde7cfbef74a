import { msg, str } from '@lit/localize';
import type { Reveal } from '../../shared/activities/state.ts';
import { indexOf, cellAt } from '../../shared/grid.ts';
import type { Overlay } from '../board/scene.ts';
import { jumpOverlays } from '../games/ocean/look.ts';
import type { Staging } from '../games/play.ts';
import type { Session } from '../session/session.ts';

function heatMap({ before, guesses }: Reveal): Overlay[] {
  const counts = new Map<number, number>();
  for (const { guess } of guesses) {
    if (guess !== 'eaten') counts.set(indexOf(before, guess), (counts.get(indexOf(before, guess)) ?? 0) + 1);
  }
  const most = Math.max(...counts.values());
  return Array.from(counts, ([index, count]) => ({
    type: 'heat',
    ...cellAt(before, index),
    share: count / most,
    text: String(count),
    label: msg(str`guesses: ${count}`),
  }));
}

/** Lays a round of Predict over the ocean: the animal in question, this player's guess, and at last everyone's. */
export function withPredict(session: Session, staging: Staging): Staging {
  const { board, connection, writes } = session;
  const { activity } = connection.room;
  if (activity?.kind !== 'predict' || !activity.shown || board.game !== 'ocean') return staging;
  const { reveal } = activity;
  const isRevealOnShow = reveal && (session.reveal || board.epoch === reveal.before.epoch + activity.epochs);
  if (reveal && !isRevealOnShow) return staging;

  const animal = board.animals.find(({ id }) => id === activity.animal);
  const { guess } = connection.access;
  const overlays: Overlay[] = [
    ...(animal ? jumpOverlays(board, animal, msg('the animal to predict')).slice(0, reveal ? 1 : 2) : []),
    ...(guess && guess !== 'eaten' ? [{ type: 'target' as const, ...guess, label: msg('your guess') }] : []),
    ...(staging.scene.overlays ?? []),
    ...(reveal ? heatMap(reveal) : []),
  ];
  const scene = { ...staging.scene, overlays };
  if (reveal) return { ...staging, scene, status: msg('The numbers show how many chose each cell.') };
  const isGuessing = writes && connection.seat !== null;
  return {
    scene,
    mode: isGuessing ? 'edit' : 'inspect',
    status: isGuessing ? msg('Tap the cell where it will be.') : '',
  };
}
