import { msg, str } from '@lit/localize';
import type { Rescue } from '../../../shared/activities/rescue/model.ts';
import { forecast, type Catch } from '../../../shared/games/ocean/forecast.ts';
import { waypoint } from '../../board/overlays.ts';
import { DANGER } from '../../board/drawing.ts';
import type { StageContent } from '../../games/game-view.ts';
import type { Session } from '../../session/session.ts';

/** For each page, the ice of the latest run that it has shown, and the catches of that run. */
const lastRuns = new WeakMap<Session, { readonly key: string; readonly catches: readonly Catch[] }>();

/** The catches of the run on show, so far. After an undo they stay, so that the ice can be moved by them. */
export function catchesOnShow(session: Session, { id, puzzle, epochs }: Rescue): readonly Catch[] {
  const { board, ownBoard } = session;
  if (board.game !== 'ocean') return [];
  let run = lastRuns.get(session);
  if (board.epoch === 0) return ownBoard?.own.commands && run?.key.startsWith(id) ? run.catches : [];
  const key = id + JSON.stringify(board.obstacles);
  if (run?.key !== key)
    lastRuns.set(
      session,
      (run = { key, catches: forecast({ ...puzzle, obstacles: board.obstacles }, epochs) }),
    );
  return run.catches.filter(({ inEpochs }) => inEpochs <= board.epoch);
}

/** Marks where and when each sea lion was caught. */
export function stageRescue(session: Session, rescue: Rescue, content: StageContent): StageContent {
  const marks = catchesOnShow(session, rescue).flatMap(({ path, inEpochs }) =>
    path
      .slice(-1)
      .map((cell) =>
        waypoint(cell, String(inEpochs), DANGER, msg(str`a sea lion was caught at epoch ${inEpochs}`)),
      ),
  );
  return { ...content, scene: { ...content.scene, overlays: [...marks, ...(content.scene.overlays ?? [])] } };
}
