import { msg } from '@lit/localize';
import type { Step } from '../../shared/room/lesson.ts';
import { notes } from './notes.ts';

/** A first lesson in the ocean. */
export function whoGetsEaten(): Step[] {
  // Each question has the ocean afresh, so that its answer is the one in the notes.
  const board = { game: 'ocean', seed: 7 } as const;
  return [
    {
      prompt: msg(
        'Animals take their turns row by row, from left to right. Who is eaten in the first epoch?',
      ),
      notes: notes(
        msg('Both orcas are beside a sea lion. Take a show of hands, then press Next epoch.'),
        msg('Most say that both are eaten.'),
        msg('Only the one at (1, 2). The one at (3, 2) has its turn before its orca, and escapes.'),
      ),
      board: { game: 'ocean', preset: 'tiny' },
      settings: { frozen: true, melt: null, budget: null },
    },
    {
      prompt: msg('Tap the sea lion at (5, 5). Where does its jump end, and which sum tells you?'),
      notes: notes(
        msg('Where is (6, 6) on this board? Press Next epoch to check.'),
        msg('Some think that it stops at the edge.'),
        msg('(5, 5) plus (1, 1) is (6, 6). The edges join, so take away 6: it lands on (0, 0).'),
      ),
      board: { game: 'ocean', preset: 'tiny' },
      settings: { frozen: false },
    },
    {
      prompt: msg('Tap the water to place ice, and save the sea lions. What happens to the ocean?'),
      notes: notes(
        msg('Have we saved them, or only stopped them?'),
        msg('Ice everywhere within a minute. Freeze the players before you talk.'),
        msg('An animal that would land on ice stays where it is, so too much ice stops the whole ocean.'),
      ),
      board: { game: 'ocean', preset: 'default' },
      settings: { frozen: false, epochsPerSecond: 1, playing: true },
    },
    {
      prompt: msg('Now ice melts, and each of you has three blocks. Where do they help most?'),
      notes: notes(
        msg('Would you rather stop a sea lion or an orca?'),
        msg('Many build walls, which the animals jump over.'),
        msg('On the cell where an orca will land. One block there stops it until the ice melts.'),
      ),
      board: { game: 'ocean', preset: 'default' },
      settings: { melt: 10, budget: 3, playing: true },
    },
    {
      prompt: msg('One jump. Add it to the row and to the column.'),
      notes: notes(
        msg('Which number is the row, and which is the column?'),
        msg('A few swap them, or miss the minus sign.'),
        msg('(3, 5) plus (1, -1) is (4, 4).'),
      ),
      board,
      settings: { melt: null, budget: null },
      activity: { activity: 'predict', animal: 18, epochs: 1 },
    },
    {
      prompt: msg('Three jumps. Watch the edges.'),
      notes: notes(
        msg('Can you do all three jumps in one sum?'),
        msg('Some reach row 27, and are stuck.'),
        msg('(18, 16) plus three times (3, -1) is (27, 13). Take away 20 rows: (7, 13).'),
      ),
      board,
      activity: { activity: 'predict', animal: 12, epochs: 3 },
    },
    {
      prompt: msg('Five jumps. Will anything be in the way?'),
      notes: notes(
        msg('Is the sum enough this time? Let them tap the other animals.'),
        msg('Most answer (13, 9). It is meant to be hard.'),
        msg('(13, 8). In the fifth epoch another sea lion gets to (13, 9) first, and blocks the jump.'),
      ),
      board,
      activity: { activity: 'predict', animal: 11, epochs: 5 },
    },
    {
      prompt: msg('Try an idea, run it, and change one thing.'),
      notes: notes(
        msg('Which orca catches most? Choose a board to discuss it on the projector.'),
        msg('Ice beside the sea lions at first, and in the orcas’ paths later.'),
        msg('Doing nothing saves 26, and the computer saves 39 by stopping orcas.'),
      ),
      activity: { activity: 'rescue', seed: 3, seconds: 600 },
    },
  ];
}

/** A lesson around Guard. */
export function guardTheHerd(): Step[] {
  return [
    {
      prompt: msg('Tap an orca to see its jump. Where would one iceberg stop it?'),
      notes: notes(
        msg('Does the ice go beside the orca, or somewhere else? Press Next epoch to check.'),
        msg('Many put it between the orca and its prey.'),
        msg('Only the cell where it lands counts. The orca at (12, 3) is stopped by ice at (14, 3).'),
      ),
      board: { game: 'ocean', seed: 7 },
      settings: { frozen: false, melt: 2, budget: 1 },
    },
    {
      prompt: msg('Follow a hunter for three jumps.'),
      notes: notes(
        msg('Which cells does it land on along the way?'),
        msg('Most get it right. Some stop after one jump.'),
        msg('(14, 3), then (16, 3), and at last (18, 3).'),
      ),
      board: { game: 'ocean', seed: 7 },
      activity: { activity: 'predict', animal: 1, epochs: 3 },
    },
    {
      prompt: msg('A short, slow practice. Find your sea lions, and wait for a warning.'),
      notes: notes(
        msg('Has everyone found the three sea lions in their colour?'),
        msg('Many tap at once, and have no iceberg when the warning comes.'),
        msg('Wait for the warning, then tap a yellow cell on the hunter’s path.'),
      ),
      activity: { activity: 'guard', epochs: 12, epochsPerSecond: 0.125 },
    },
    {
      prompt: msg('Your next iceberg takes four epochs. When is it worth waiting?'),
      notes: notes(
        msg('Who had no iceberg when they needed one?'),
        msg('Some want to place one whenever they can.'),
        msg('Always, until there is a warning. Ice stands for two epochs, so an early iceberg is wasted.'),
      ),
    },
    {
      prompt: msg('Now for real. You win or lose together.'),
      notes: notes(
        msg('Are we above the target? Read the meter aloud now and then.'),
        msg('A class that answers most warnings wins, and one that taps at random loses.'),
        msg(
          'The class wins if the target is alive at the end. Who has lost their own can still save others.',
        ),
      ),
      activity: { activity: 'guard' },
    },
    {
      prompt: msg('Once more, twice as fast.'),
      notes: notes(
        msg('What will you do differently?'),
        msg('More missed warnings, and a closer result.'),
        msg('The same plan works. A warning comes up to three epochs ahead, which is now six seconds.'),
      ),
      activity: { activity: 'guard', epochsPerSecond: 0.5 },
    },
  ];
}

/** A lesson on predator and prey. Every step has the same seed, so that only one thing differs between its runs. */
export function wavesOfLife(): Step[] {
  const board = { game: 'ocean', preset: 'living', seed: 22 } as const;
  const running = { playing: true, epochsPerSecond: 10 };
  return [
    {
      prompt: msg(
        'Sea lions have pups, and orcas starve without a catch. Sketch how their numbers will change.',
      ),
      notes: notes(
        msg('Draw two lines over time, one for each kind.'),
        msg('Most draw one kind that dies out, or two flat lines.'),
        msg('Both rise and fall in waves. Keep that to yourself until the next step.'),
      ),
      board,
      settings: { frozen: true, melt: null, budget: null },
    },
    {
      prompt: msg('Watch the chart. Which wave comes first, and why?'),
      notes: notes(
        msg('Pause after about 200 epochs. Which line peaks first?'),
        msg('Some say the orcas, because they do the hunting.'),
        msg('The sea lions, near epoch 10. The orcas follow near epoch 20, since calves need catches first.'),
      ),
      settings: running,
    },
    {
      prompt: msg('Orcas now last 20 epochs without a catch, and not 10. Is that good for them?'),
      notes: notes(
        msg('Take a vote: more orcas in the long run, or fewer?'),
        msg('Nearly everyone says more.'),
        msg('More at first. Then they leave too few sea lions, and die out.'),
      ),
      board: { ...board, parameters: { starveAfter: 20 } },
    },
    {
      prompt: msg('Compare it with the faint lines of the first run.'),
      notes: notes(
        msg('Let it run for 400 epochs. What happens just before the end?'),
        msg('Surprise that the tougher orcas are the ones that die out.'),
        msg(
          'The sea lions fall to a handful, the orcas are gone by epoch 370, and the sea lions then recover.',
        ),
      ),
      settings: running,
    },
    {
      prompt: msg('The first ocean again. Build a refuge of ice for the sea lions, with five blocks each.'),
      notes: notes(
        msg('What could keep an orca out, when it jumps over walls?'),
        msg('Rings of ice, which stop nobody.'),
        msg('Ice stops only what would land on it. It also takes up cells that pups need.'),
      ),
      board,
      settings: { frozen: false, budget: 5 },
    },
    {
      prompt: msg('What has the refuge done to the waves?'),
      notes: notes(
        msg('Are the waves higher, lower or slower than the faint ones?'),
        msg('Every class gets another result. Ask for evidence from the chart.'),
        msg(
          'There is no single one. The ocean is the same as in the first run, so every difference comes from the ice.',
        ),
      ),
      settings: { ...running, frozen: true },
    },
  ];
}
