import { msg, str } from '@lit/localize';
import { cellsToBlock, goalOf, warningsOn } from '../../../shared/activities/guard/keeping.ts';
import type { Guard, Keeper } from '../../../shared/activities/guard/model.ts';
import type { Catch } from '../../../shared/games/ocean/forecast.ts';
import type { Animal, Ocean } from '../../../shared/games/ocean/state.ts';
import { sameCell, type Cell } from '../../../shared/grid.ts';
import type { WhoIs } from '../../board/appearance.ts';
import { halo, leap, nameAt, waypoint } from '../../board/overlays.ts';
import { DANGER } from '../../board/drawing.ts';
import { BRIGHT } from '../../board/painting.ts';
import type { Figure, Overlay } from '../../board/scene.ts';
import type { Banner } from '../../components/banner.ts';
import type { StageContent } from '../../games/game-view.ts';
import { oceanAppearance, pathOf } from '../../games/ocean/appearance.ts';
import type { Session } from '../../session/session.ts';

/** More paths than this would hide the ocean. */
const MOST_PATHS = 2;
const isTouched = matchMedia('(pointer: coarse)');
const forecasts = new WeakMap<Ocean, readonly Catch[]>();

/** This player's part, if they play. */
export function keeperOf({ connection, writes }: Session, { keepers }: Guard): Keeper | undefined {
  return writes ? keepers[connection.seat ?? ''] : undefined;
}

/** This player's sea lions that are still alive. */
export function livingHerd({ animals }: Ocean, { herd }: Keeper): Animal[] {
  return animals.filter(({ id }) => herd.includes(id));
}

/**
 * The catches that this player could stop now: of their own sea lions, or else of those that nobody minds. Who has lost
 * all of theirs helps with the others', and such helpers each begin with another.
 */
export function warningsFor(session: Session, guard: Guard): Catch[] {
  const { board, connection } = session;
  const keeper = keeperOf(session, guard);
  if (!keeper || guard.results || board.game !== 'ocean' || keeper.readyAt > board.epoch) return [];
  const all =
    forecasts.get(board) ??
    warningsOn(board, guard.epochs).filter((warning) => cellsToBlock(board, warning).length > 0);
  forecasts.set(board, all);
  if (livingHerd(board, keeper).length === 0) {
    const first = Object.keys(guard.keepers).indexOf(connection.seat ?? '') % all.length;
    return [...all.slice(first), ...all.slice(0, first)];
  }
  const minded = new Set(Object.values(guard.keepers).flatMap(({ herd, isAway }) => (isAway ? [] : herd)));
  const own = all.filter(({ prey }) => keeper.herd.includes(prey));
  return own.length > 0 ? own : all.filter(({ prey }) => !minded.has(prey));
}

/** The hunter's path, with the cells that ice can block in yellow. */
function pathOverlays(ocean: Ocean, warning: Catch): Overlay[] {
  const [hunter, prey] = [warning.hunter, warning.prey].map((id) =>
    ocean.animals.find((animal) => animal.id === id),
  );
  if (!hunter || !prey) return [];
  const open = cellsToBlock(ocean, warning);
  const steps = warning.path.flatMap((cell, epochs) => {
    const from = warning.path[epochs - 1];
    if (!from || sameCell(from, cell)) return [];
    const mark = open.includes(cell)
      ? waypoint(cell, String(epochs), BRIGHT, msg('ice here stops the hunter'))
      : waypoint(cell, String(epochs), DANGER, msg('on the hunter’s path'));
    return [leap(from, pathOf(ocean, hunter), DANGER), mark];
  });
  return [...steps, { type: 'ring', row: prey.row, col: prey.col, label: msg('in danger') }];
}

/** On a phone only this player's sea lions are marked. On other screens everyone's are. */
function markHerds(session: Session, guard: Guard, figures: readonly Figure[]): Figure[] {
  const isPlaying = keeperOf(session, guard) !== undefined;
  const owners = new Map<string, ReturnType<WhoIs>>();
  for (const [seat, { herd }] of Object.entries(guard.keepers).reverse())
    if (!isPlaying || seat === session.connection.seat)
      for (const id of herd) owners.set(String(id), session.whoIs(seat));
  return figures.map((figure) => {
    const owner = owners.get(figure.id);
    // Among so many colours, the hunters must still be the first thing seen.
    if (!owner) return figure.sprite === oceanAppearance.sprites['orca'] ? { ...figure, scale: 1.3 } : figure;
    const label = isPlaying ? msg('your sea lion') : msg(str`sea lion of ${owner.name}`);
    return {
      ...figure,
      label,
      below: halo(owner.hue, isPlaying ? 0.78 : 0.5),
      scale: isPlaying ? 1.25 : 0.92,
    };
  });
}

function savedBy(session: Session, { saves }: Guard, ocean: Ocean): Overlay[] {
  return saves.slice(0, 4).flatMap((save) => {
    const [player, animal] = [session.whoIs(save.seat), ocean.animals.find(({ id }) => id === save.animal)];
    return player && animal ? nameAt(animal, player.name, player.hue) : [];
  });
}

/** How a round has ended. One that the host has cut short is lost if the target is missed already, and is never won. */
export function fateOf(guard: Guard, ocean: Ocean): Banner {
  if (!goalOf(guard, ocean).met) return { mood: 'defeat', text: msg('The orcas win') };
  return ocean.epoch < guard.epochs
    ? { mood: 'news', text: msg(str`Stopped at epoch ${ocean.epoch} of ${guard.epochs}`) }
    : { mood: 'victory', text: msg('The sea lions are safe!') };
}

/** Lays Guard over the ocean: the herds, the hunters' paths, who has just saved one, and at last the class's fate. */
export function stageGuard(session: Session, guard: Guard, content: StageContent): StageContent {
  const { board } = session;
  if (board.game !== 'ocean') return content;
  const figures = markHerds(session, guard, content.scene.figures);
  if (guard.results)
    return {
      ...content,
      scene: { ...content.scene, figures },
      banner: session.reveal ? undefined : fateOf(guard, board),
    };
  const keeper = keeperOf(session, guard);
  const warnings = warningsFor(session, guard).slice(0, MOST_PATHS);
  const open = warnings.flatMap((warning) => cellsToBlock(board, warning));
  const overlays = [
    ...(content.scene.overlays ?? []),
    ...(keeper
      ? warnings.flatMap((warning) => pathOverlays(board, warning))
      : savedBy(session, guard, board)),
  ];
  const scene = {
    ...content.scene,
    figures,
    overlays,
    focus: open[0] ?? (keeper && livingHerd(board, keeper)[0]),
    isCloseUp: !!keeper,
  };
  if (session.connection.seat === null) return { ...content, scene, mode: 'inspect', onCell: undefined };

  const onCell = (tapped: Cell): unknown => {
    const isOnIce = board.obstacles.some((ice) => sameCell(ice, tapped));
    const isNear = ({ row, col }: Cell): boolean =>
      Math.abs(row - tapped.row) <= 1 && Math.abs(col - tapped.col) <= 1;
    // A finger is wider than a cell, and a miss would cost the wait for the next.
    const meant =
      isTouched.matches && !isOnIce && !open.some((cell) => sameCell(cell, tapped))
        ? open.find(isNear)
        : undefined;
    const cell = meant ?? tapped;
    const isWater = !isOnIce && !board.animals.some((animal) => sameCell(animal, cell));
    if (!isWater || !keeper || keeper.readyAt <= board.epoch) return content.onCell?.(cell);
    return session.notices.show({
      code: 'no-obstacles-left',
      text: () => msg('Your next iceberg is not ready yet.'),
    });
  };
  return { ...content, scene, onCell };
}
