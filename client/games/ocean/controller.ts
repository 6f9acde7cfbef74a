import { msg, str } from '@lit/localize';
import type { BoardDelta } from '../../../shared/games/models.ts';
import type { Ocean } from '../../../shared/games/ocean/state.ts';
import { cellName, sameCell, type Cell } from '../../../shared/grid.ts';
import { HOST } from '../../../shared/room/roles.ts';
import type { Scene } from '../../board/scene.ts';
import { Lazy } from '../../components/lazy.ts';
import type { Session } from '../../session/session.ts';
import type { BoardController, StageContent, StatusLines } from '../game-view.ts';
import { jumpOverlays, jumpSentence, obstacleFigure, oceanAppearance } from './appearance.ts';
import { CycleDetector } from './cycle-detector.ts';
import { extinction, withLifeEvents } from './life-overlays.ts';

const EXHIBIT = new Lazy(() => import('./exhibit.ts'));

/** The ocean in a live room: a tap toggles an obstacle, or selects an animal. */
export class OceanController implements BoardController<Ocean> {
  /** Our own taps that the server has yet to settle. */
  #pending: (Cell & { readonly present: boolean })[] = [];
  readonly #cycles = new CycleDetector();

  constructor(private readonly session: Session) {
    const { connection } = session;
    // Without this code, it is still an ocean to play in.
    if (connection.room.exhibit) EXHIBIT.load().catch(() => {});
    // It has to see every epoch, also those that are never drawn.
    connection.replica.applied.listen(
      () =>
        connection.state.game === 'ocean' &&
        !connection.state.life &&
        this.#cycles.periodOf(connection.state),
    );
  }

  stage(ocean: Ocean): StageContent {
    const [scene, before] = [this.#scene(ocean), ocean.life && this.session.previousBoard.before(ocean)];
    return {
      scene:
        before?.game === 'ocean'
          ? withLifeEvents(scene, before, ocean, oceanAppearance.sprites['orca'] ?? '')
          : scene,
      mode: this.session.canAct ? 'edit' : 'inspect',
      onCell: (cell) => this.#tap(ocean, cell),
    };
  }

  /** In an exhibit between rounds, every tap places ice, and the screen names whose it is. */
  get #exhibit(): (typeof EXHIBIT)['value'] {
    return this.session.connection.room.exhibit && !this.session.activity ? EXHIBIT.value : undefined;
  }

  async #tap(ocean: Ocean, tapped: Cell): Promise<void> {
    const { session } = this;
    const cell = (session.canAct && this.#exhibit?.waterNear(ocean, tapped)) || tapped;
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
      overlays: animal
        ? jumpOverlays(ocean, animal, msg('selected'))
        : this.#exhibit?.namesOnIce(ocean, whoIs, connection.seat),
    };
  }

  status(ocean: Ocean): StatusLines {
    const { canAct, selected } = this.session;
    const animal = ocean.animals.find(({ id }) => id === selected);
    const { exhibit, nextAt } = this.session.connection.room;
    if (exhibit && !animal) {
      const prompt =
        nextAt === undefined
          ? msg('Tap the water to play the next round.')
          : msg('Tap the water to place ice in the orcas’ way.');
      return { prompt: canAct ? prompt : '', rules: '', remark: '' };
    }
    return {
      prompt: canAct ? msg('Tap water to place an obstacle, or an animal to see its jump.') : '',
      rules: this.#rules(ocean),
      remark: animal ? jumpSentence(animal) : this.#cycle(ocean),
    };
  }

  news(before: Ocean, _after: Ocean, delta?: BoardDelta): (() => string) | undefined {
    const { seat, room } = this.session.connection;
    if (room.exhibit) return undefined;
    if (delta && 'melted' in delta && delta.melted) {
      const [count, epochs] = [delta.melted.length, room.settings.melt];
      return () => msg(str`Obstacles that melted after ${epochs} epochs: ${count}`);
    }
    const lifted = delta?.type === 'obstacles' ? delta.lifted?.[0] : undefined;
    const wasMine = lifted && before.obstacles.some((each) => each.by === seat && sameCell(each, lifted));
    if (!wasMine || this.#pending.some((tap) => sameCell(tap, lifted))) return undefined;
    return delta?.type === 'obstacles' && delta.placed
      ? () => msg(str`Your oldest obstacle has moved from ${cellName(lifted)}.`)
      : () => msg(str`Someone has lifted your obstacle at ${cellName(lifted)}.`);
  }

  #rules(ocean: Ocean): string {
    const { room, seat } = this.session.connection;
    const { melt, budget } = room.settings;
    const melting = melt === null ? '' : msg(str`Obstacles melt after ${melt} epochs.`);
    if (budget === null) return melting;
    if (seat === null) return `${msg(str`Obstacles for each player: ${budget}.`)} ${melting}`;
    const placed = ocean.obstacles.filter(({ by }) => by === seat).length;
    if (placed < budget) return `${msg(str`Your obstacles: ${placed} of ${budget}.`)} ${melting}`;
    if (placed > budget)
      return `${msg(str`The limit is now ${budget}. One more lifts your oldest ones.`)} ${melting}`;
    return `${msg(str`Your obstacles: ${placed} of ${budget}. One more moves your oldest.`)} ${melting}`;
  }

  #cycle(ocean: Ocean): string {
    if (ocean.life)
      return extinction(ocean) || msg('Newborns lie on a pale disc. An orca starves when its bar is empty.');
    const { isLive, connection, ownBoard } = this.session;
    const willMelt =
      connection.room.settings.melt !== null && ocean.obstacles.some(({ since }) => since !== undefined);
    const period = isLive && !willMelt && !ownBoard ? this.#cycles.periodOf(ocean) : undefined;
    if (period === 1) return msg('Nothing can move any more.');
    return period ? msg(str`The ocean now repeats itself every ${period} epochs.`) : '';
  }
}
