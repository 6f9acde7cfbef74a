import { msg, str } from '@lit/localize';
import type { Predict, Reveal } from '../../../shared/activities/predict/model.ts';
import { cellAt, indexOf, sameCell } from '../../../shared/grid.ts';
import type { Overlay } from '../../board/scene.ts';
import type { StageContent } from '../../games/game-view.ts';
import { jumpOverlays } from '../../games/ocean/appearance.ts';
import type { Session } from '../../session/session.ts';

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
export function stagePredict(session: Session, activity: Predict, content: StageContent): StageContent {
  const { board, connection, writes } = session;
  if (board.game !== 'ocean') return content;
  const { reveal } = activity;

  const animal = board.animals.find(({ id }) => id === activity.animal);
  const { guess } = connection.access;
  const overlays: Overlay[] = [
    ...(animal ? jumpOverlays(board, animal, msg('the animal to predict')).slice(0, reveal ? 1 : 2) : []),
    ...(guess && guess !== 'eaten' ? [{ type: 'target' as const, ...guess, label: msg('your guess') }] : []),
    ...(content.scene.overlays ?? []),
    ...(reveal ? heatMap(reveal) : []),
  ];
  const scene = { ...content.scene, overlays };
  if (reveal) return { ...content, scene };
  if (!writes || connection.seat === null) return { ...content, scene, mode: 'inspect' };
  return {
    scene,
    mode: 'edit',
    onCell(cell) {
      const there = board.animals.find((each) => sameCell(each, cell));
      session.select(there?.id === session.selected ? undefined : there?.id);
      if (!there) void session.send({ type: 'guess', guess: cell });
    },
  };
}
