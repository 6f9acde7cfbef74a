import { msg } from '@lit/localize';
import { lifeEvents } from '../../../shared/games/ocean/life.ts';
import { population, type Animal, type Life, type Ocean } from '../../../shared/games/ocean/state.ts';
import { cross, DANGER } from '../../board/drawing.ts';
import { BRIGHT, DARK } from '../../board/painting.ts';
import type { Painter, Scene, Figure } from '../../board/scene.ts';

const HUNGER_COLOURS = ['#63dc8f', BRIGHT, DANGER];

/** A bar under an orca, which empties as it goes without a catch. */
export function hungerBar({ hunger = 0 }: Animal, { starveAfter }: Life): Painter {
  return (pen) => {
    pen.fillStyle = DARK;
    pen.fillRect(-0.42, 0.33, 0.84, 0.17);
    pen.fillStyle = HUNGER_COLOURS[Math.floor((hunger / starveAfter) * HUNGER_COLOURS.length)] ?? DANGER;
    pen.fillRect(-0.39, 0.36, 0.78 * Math.max(0, 1 - hunger / starveAfter), 0.11);
  };
}

const CRADLE: Painter = (pen) => {
  pen.arc(0, 0, 0.44, 0, Math.PI * 2);
  Object.assign(pen, { fillStyle: '#c9f7da' }).fill();
};

/** Shows what the last epoch did: newborns are small and lie on a pale disc, and a starved orca leaves a ghost. */
export function withLifeEvents(scene: Scene, before: Ocean, after: Ocean, orcaSprite: string): Scene {
  const { born, starved } = lifeEvents(before, after);
  const newborns = new Map(
    born.map(({ id, kind }) => [String(id), kind === 'orca' ? msg('newborn calf') : msg('newborn pup')]),
  );
  const figures = scene.figures.map((figure) => {
    const label = newborns.get(figure.id);
    return label ? { ...figure, label, scale: 0.66, below: CRADLE, above: undefined } : figure;
  });
  const ghosts = starved.map(({ id, row, col }): Figure => ({
    id: String(id),
    row,
    col,
    sprite: orcaSprite,
    faint: true,
    isGhost: true,
  }));
  const crosses = starved.map((orca) => cross(orca, msg('an orca has starved')));
  return { ...scene, figures: [...ghosts, ...figures], overlays: [...crosses, ...(scene.overlays ?? [])] };
}

/** How a living ocean stands, if a species is gone. */
export function extinction(ocean: Ocean): string {
  if (ocean.animals.length === 0) return msg('Every animal has died.');
  if (population(ocean, 'orca') === 0) return msg('The orcas have died out.');
  return population(ocean, 'sea-lion') === 0 ? msg('The sea lions have died out.') : '';
}
