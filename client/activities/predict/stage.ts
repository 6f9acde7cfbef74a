import { msg, str } from '@lit/localize';
import { sameGuess, type Predict, type Reveal } from '../../../shared/activities/predict/model.ts';
import { applyToBoard, type Board } from '../../../shared/games/models.ts';
import { isAnimal, takeTurns, type Turn } from '../../../shared/games/ocean/epoch.ts';
import { landingOf, type Ocean } from '../../../shared/games/ocean/state.ts';
import { cellName, sameCell } from '../../../shared/grid.ts';
import { heatMap, leap, waypoint } from '../../board/overlays.ts';
import { cross, DANGER } from '../../board/drawing.ts';
import type { Overlay } from '../../board/scene.ts';
import type { StageContent } from '../../games/game-view.ts';
import { jumpOverlays, oceanAppearance, pathOf } from '../../games/ocean/appearance.ts';
import type { Session } from '../../session/session.ts';

/** The animal's turn in each epoch of the reveal, for as long as it has one. */
function turnsOf({ before, deltas }: Reveal, id: number): Turn[] {
  let ocean: Board = before;
  return deltas.flatMap((delta) => {
    const turn = ocean.game === 'ocean' && takeTurns(ocean).find(({ animal }) => animal.id === id);
    ocean = applyToBoard(ocean, delta);
    return turn && turn.outcome !== 'eaten-first' ? turn : [];
  });
}

/** The cell is that of the jump's end. What blocks it may have come there in the same epoch. */
function blockOf({ before }: Reveal, turn: Turn, epoch: number): string {
  if (turn.outcome !== 'blocked') return '';
  const what = oceanAppearance.kindName(isAnimal(turn.by) ? turn.by.kind : 'obstacle');
  return msg(str`At epoch ${epoch} it was blocked at ${cellName(landingOf(before, turn.animal))}: ${what}.`);
}

/** What first stopped the animal, in words; empty if nothing did. */
export function firstBlock(reveal: Reveal, id: number): string {
  return (
    turnsOf(reveal, id)
      .map((turn, index) => blockOf(reveal, turn, reveal.before.epoch + index + 1))
      .find(Boolean) ?? ''
  );
}

/**
 * Where the animal has been up to the ocean on show, numbered by epoch. A jump that was blocked is red. Its cell is
 * crossed out too, unless the animal gets there in the end, or is there already.
 */
function trailOf(reveal: Reveal, id: number, ocean: Ocean): Overlay[] {
  const first = reveal.before.epoch;
  const turns = turnsOf(reveal, id).slice(0, ocean.epoch - first);
  const reached = turns.flatMap(({ outcome, animal }) =>
    outcome === 'blocked' ? [] : landingOf(ocean, animal),
  );
  return turns.flatMap((turn, index) => {
    const epoch = first + index + 1;
    const [landing, path, block] = [
      landingOf(ocean, turn.animal),
      pathOf(ocean, turn.animal),
      blockOf(reveal, turn, epoch),
    ];
    const isReached = sameGuess(landing, reveal.answer) || reached.some((cell) => sameCell(cell, landing));
    return [
      ...(index === 0 ? [waypoint(turn.animal, String(first), '#fff')] : []),
      leap(turn.animal, path, block ? DANGER : '#fff'),
      ...(block ? [] : [waypoint(landing, String(epoch), '#fff', msg(str`landed at epoch ${epoch}`))]),
      ...(block && !isReached ? [cross(landing, block)] : []),
    ];
  });
}

/** The game's own marks, without the cross of an orca that has starved on the cell of the answer. */
function marksBeside(reveal: Reveal | null, { scene }: StageContent): Overlay[] {
  return (scene.overlays ?? []).filter(
    (mark) => !(reveal && mark.type === 'drawing' && sameGuess(mark, reveal.answer)),
  );
}

/** Lays a round of Predict over the ocean: the animal in question, this player's guess, and at last everyone's. */
export function stagePredict(session: Session, activity: Predict, content: StageContent): StageContent {
  const { board, connection, writes } = session;
  if (board.game !== 'ocean') return content;
  const { reveal } = activity;

  const animal = board.animals.find(({ id }) => id === activity.animal);
  const { guess } = session.work;
  const overlays: Overlay[] = [
    ...(animal
      ? jumpOverlays(board, animal, msg('the animal to predict')).slice(
          0,
          reveal || activity.epochs === 1 ? 1 : 2,
        )
      : []),
    ...(typeof guess === 'object' ? [{ type: 'target' as const, ...guess, label: msg('your guess') }] : []),
    ...marksBeside(reveal, content),
    ...(reveal
      ? heatMap(
          reveal.guesses.flatMap((each) => (typeof each.guess === 'string' ? [] : each.guess)),
          (count) => msg(str`guesses: ${count}`),
        )
      : []),
    ...(reveal ? trailOf(reveal, activity.animal, board) : []),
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
      if (!there) void session.send({ type: 'guess', activityId: activity.id, guess: cell });
    },
  };
}
