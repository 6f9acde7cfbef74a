// Lists.
import { msg } from '@lit/localize';
import { beside, HOME, type Direction } from '../../../games/jewels/state.ts';
import type { BuiltInChallenge } from '../challenge.ts';
import { Ground } from './ground.ts';

/** A list that remembers. */
export const echo: BuiltInChallenge = {
  words: () => ({
    title: msg('Echo'),
    goal: msg(
      'Follow the channel for six steps. Then take the same six in the open, and try “use” after each.',
    ),
    hint: msg(
      'Begin with way = [], and add each direction with way.append(…). Then “for direction in way:”.',
    ),
  }),
  blocks: [],
  tests: [],
  par: 9,
  draw(random) {
    const ways: Direction[] = ['east', 'south', 'east', 'south'];
    for (let more = 0; more < 2; more++) ways.push(random(0, 1) ? 'east' : 'south');
    const way = [...ways].map(() => ways.splice(random(0, ways.length - 1), 1)[0] ?? 'east');
    const ground = new Ground(random, 10);
    for (const direction of way) ground.dig(direction);
    let cell = ground.open(ground.end).end;
    // A jewel lies on the outer side of each bend, where only this very way passes.
    for (const [step, direction] of way.entries()) {
      cell = beside(cell, direction);
      if (way[step + 1] !== direction) ground.jewel(beside(cell, direction), 2);
    }
    return ground.mapFor(2 * way.length);
  },
  hardMaps: [0, 1, 2],
};

/** The reference solution of {@link echo}. */
export const echoSolution = `\
way = []
for _ in range(6):
    if free("east"):
        way.append("east")
    else:
        way.append("south")
    move(way[-1])
for direction in way:
    move(direction)
    use()
`;

/** A list of lists. */
export const harvest: BuiltInChallenge = {
  words: () => ({
    title: msg('Harvest'),
    goal: msg(
      'Find the jewels with read_map(). Collect them from the top row down, each from the cell above it.',
    ),
    hint: msg(
      'read_map()[row][col] is "jewel" where there is one, and position() gives your row and your column.',
    ),
  }),
  blocks: [],
  tests: [],
  par: 11,
  draw(random) {
    const ground = new Ground(random, 11).open();
    let [at, moves] = [HOME, 0];
    for (const row of [2, 4, 6, 8, 10].toSpliced(random(0, 4), 1)) {
      const col = random(0, 10);
      ground.jewel({ row, col }, 2);
      moves += row - 1 - at.row + Math.abs(col - at.col);
      at = { row: row - 1, col };
    }
    return ground.mapFor(moves);
  },
  hardMaps: [0, 2, 7],
};

/** The reference solution of {@link harvest}. */
export const harvestSolution = `\
world = read_map()
for row in range(len(world)):
    if "jewel" in world[row]:
        col = world[row].index("jewel")
        while position()[0] < row - 1:
            move("south")
        while position()[1] < col:
            move("east")
        while position()[1] > col:
            move("west")
        use()
`;
