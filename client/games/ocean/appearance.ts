import { msg, str } from '@lit/localize';
import { population, type Animal, type Obstacle, type Ocean } from '../../../shared/games/ocean/state.ts';
import { cellName, type Cell } from '../../../shared/grid.ts';
import type { Appearance, WhoIs } from '../../board/appearance.ts';
import { write } from '../../board/painting.ts';
import type { Figure, Overlay } from '../../board/scene.ts';
import { hungerBar } from './life-overlays.ts';
import ice from './sprites/ice.svg';
import orca from './sprites/orca.svg';
import seaLion from './sprites/sea-lion.svg';

const GROUND = ['#1a70b0', '#207bbd'] as const;

/** An animal's jump, less its whole trips round the ocean. */
export function pathOf({ rows, cols }: Ocean, { dRow, dCol }: Animal): Cell {
  return { row: dRow % rows, col: dCol % cols };
}

/** A ring round an animal, and its jump as an arrow. */
export function jumpOverlays(ocean: Ocean, animal: Animal, label: string): Overlay[] {
  const { row, col } = animal;
  return [
    { type: 'ring', row, col, label },
    { type: 'arrow', row, col, path: pathOf(ocean, animal) },
  ];
}

/** Where an animal is, and how it jumps. */
export function jumpSentence(animal: Animal): string {
  return msg(
    str`The animal at ${cellName(animal)} jumps by ${cellName({ row: animal.dRow, col: animal.dCol })}.`,
  );
}

/** An obstacle, with the colour and the first letters of whoever placed it. */
export function obstacleFigure({ row, col, by }: Obstacle, whoIs?: WhoIs): Figure {
  const owner = by === undefined ? undefined : whoIs?.(by);
  return {
    id: `${row},${col}`,
    row,
    col,
    sprite: ice,
    label: owner ? msg(str`obstacle placed by ${owner.name}`) : msg('obstacle'),
    scale: 0.88,
    tint: owner?.hue,
    above:
      owner &&
      ((pen) => {
        pen.translate(0, 0.12);
        write(pen, Array.from(owner.name).slice(0, 2).join(''), 0.36, 0.55);
      }),
  };
}

/** Deep water, with ice for obstacles. */
export const oceanAppearance: Appearance<Ocean> = {
  ground: GROUND,
  sprites: { orca, 'sea-lion': seaLion, obstacle: ice },
  name: () => msg('Ocean'),
  kindName: (kind) =>
    kind === 'orca' ? msg('orca') : kind === 'sea-lion' ? msg('sea lion') : msg('obstacle'),
  turnName: (turn) => msg(str`epoch ${turn}`),
  scene(ocean, whoIs) {
    const labels = { orca: msg('orca'), 'sea-lion': msg('sea lion') };
    const animals = ocean.animals.map((animal): Figure => ({
      id: String(animal.id),
      row: animal.row,
      col: animal.col,
      sprite: animal.kind === 'orca' ? orca : seaLion,
      label: labels[animal.kind],
      flipped: animal.dCol < 0,
      path: pathOf(ocean, animal),
      above: ocean.life && animal.kind === 'orca' ? hungerBar(animal, ocean.life) : undefined,
    }));
    const figures = [...ocean.obstacles.map((obstacle) => obstacleFigure(obstacle, whoIs)), ...animals];
    return { rows: ocean.rows, cols: ocean.cols, ground: GROUND, figures };
  },
  counters: (ocean) => [
    { label: msg('Epoch'), value: ocean.epoch },
    { label: msg('Orcas'), value: population(ocean, 'orca'), sprite: orca },
    { label: msg('Sea lions'), value: population(ocean, 'sea-lion'), sprite: seaLion },
  ],
  summary: ({ obstacles }) => `${msg('Obstacles')}: ${obstacles.length}`,
  numberName: (name) =>
    ({
      size: msg('Size'),
      orcas: msg('Orcas'),
      seaLions: msg('Sea lions'),
      sea_lions: msg('Sea lions'),
      obstacles: msg('Obstacles'),
      pupEvery: msg('Jumps for a pup'),
      calfEvery: msg('Catches for a calf'),
      starveAfter: msg('Epochs to starve'),
      seed: msg('Seed'),
    })[name] ?? name,
  series: () => [
    { column: 'sea_lions', label: msg('Sea lions') },
    { column: 'orcas', label: msg('Orcas') },
  ],
};
