import { msg, str } from '@lit/localize';
import type { Ocean } from '../../../shared/games/ocean/state.ts';
import { sameCell, type Cell } from '../../../shared/grid.ts';
import { HOST } from '../../../shared/room/roles.ts';
import type { Scene } from '../../board/scene.ts';
import type { Session } from '../../session/session.ts';
import type { BoardController, StageContent } from '../game-view.ts';
import { jumpOverlays, obstacleFigure, oceanAppearance } from './appearance.ts';
import { CycleDetector } from './cycle-detector.ts';

/** The ocean in a live room: a tap toggles an obstacle, or selects an animal. */
export class OceanController implements BoardController<Ocean> {
  /** Our own taps that the server has yet to settle. */
  #pending: (Cell & { readonly present: boolean })[] = [];
  readonly #cycles = new CycleDetector();

  constructor(private readonly session: Session) {}

  stage(ocean: Ocean): StageContent {
    return {
      scene: this.#scene(ocean),
      mode: this.session.canAct ? 'edit' : 'inspect',
      status: this.#status(ocean),
      onCell: (cell) => this.#tap(ocean, cell),
    };
  }

  async #tap(ocean: Ocean, cell: Cell): Promise<void> {
    const { session } = this;
    const animal = ocean.animals.find((candidate) => sameCell(candidate, cell));
    if (animal) return session.select(animal.id === session.selected ? undefined : animal.id);
    if (!session.canAct) return session.select(undefined);

    const isThere = this.#pending.findLast((tap) => sameCell(tap, cell))?.present;
    const tap = {
      ...cell,
      present: !(isThere ?? ocean.obstacles.some((obstacle) => sameCell(obstacle, cell))),
    };
    this.#pending.push(tap);
    await session.act({ type: 'obstacle', ...tap });
    this.#pending = this.#pending.filter((other) => other !== tap);
    session.changed.emit();
  }

  #scene(ocean: Ocean): Scene {
    const { whoIs, selected, connection } = this.session;
    const scene = oceanAppearance.scene(ocean, whoIs);
    const animal = ocean.animals.find(({ id }) => id === selected);
    const pending = this.#pending.map((tap) => ({
      ...obstacleFigure({ ...tap, by: connection.seat ?? HOST }, whoIs),
      faint: true,
    }));
    const settled =
      pending.length === 0
        ? scene.figures
        : scene.figures.filter(({ id }) => !pending.some((tap) => tap.id === id));
    return {
      ...scene,
      figures: [...settled, ...pending],
      overlays: animal && jumpOverlays(ocean, animal, msg('selected')),
    };
  }

  #status(ocean: Ocean): string {
    const { canAct, isLive, connection } = this.session;
    const { melt, budget } = connection.room.settings;
    const willMelt = melt !== null && ocean.obstacles.some(({ since }) => since !== undefined);
    const period = isLive && !willMelt && !connection.ownBoard ? this.#cycles.periodOf(ocean) : undefined;
    if (period === 1) return msg('Nothing can move any more.');
    if (period) return msg(str`The ocean now repeats itself every ${period} epochs.`);
    if (!canAct) return '';
    if (budget === null || connection.role === 'host')
      return msg('Tap water to place an obstacle, or an animal to see its jump.');
    const placed = ocean.obstacles.filter(({ by }) => by === connection.seat).length;
    if (placed < budget) return msg(str`Your obstacles: ${placed} of ${budget}.`);
    return msg(str`Your obstacles: ${placed} of ${budget}. One more moves your oldest.`);
  }
}
