// Each built-in step is taught in a real room, and its prompt and its notes are held against what happens there.
import { describe, expect, test } from 'vitest';
import { BUILT_IN_LESSONS } from '../../client/lessons/built-in.ts';
import { BLOCK_CHALLENGES, builtIn, CHALLENGE_NAMES } from '../../shared/activities/code/built-in.ts';
import { statementsOf } from '../../shared/activities/code/program.ts';
import { solve } from '../../shared/games/jewels/solver.ts';
import { population } from '../../shared/games/ocean/state.ts';
import { cellName } from '../../shared/grid.ts';
import { newLesson } from '../../shared/room/lesson.ts';
import { activityOf, FINISH, move, place, STEP } from '../support/api.ts';
import { SOLUTIONS } from '../support/code.ts';
import { times, until } from '../support/scope.ts';
import { testRoom } from '../support/server.ts';
import { pythonSolution } from '../support/python.ts';

/** A room at one step, counted from 1, with the answer that its notes give. */
async function at(title: string, step: number) {
  const lesson = BUILT_IN_LESSONS.find((each) => each.title() === title);
  const steps = await lesson.steps();
  const room = await testRoom({ game: lesson.game });
  await room.put('lesson', newLesson(title, steps));
  const host = await room.join('host');
  await host.send({ type: 'go-to-step', step: step - 1 });
  const animalAt = (row, col) =>
    host.state.animals.find((animal) => animal.row === row && animal.col === col);
  return { room, host, animalAt, answer: steps[step - 1].notes.split('Answer: ')[1] };
}

test.for(BUILT_IN_LESSONS.map((lesson) => [lesson.title(), lesson] as const))(
  'every step of "%s" runs, and has notes that nobody but the host is sent',
  async ([title, lesson]) => {
    const steps = await lesson.steps();
    const room = await testRoom({ game: lesson.game });
    const others = ['play', 'screen', 'watch'].map((role) => room.socket(role));
    expect((await room.put('lesson', newLesson(title, steps))).status).toBe(200);
    let seq = 0;
    for (const [step, { notes }] of steps.entries()) {
      expect(notes).toMatch(/^Ask: .+\nExpect: .+\nAnswer: .+(\n```\n[^`]+\n```)*$/);
      seq = await room.send({ type: 'go-to-step', step });
    }
    for (const { all, events } of others) {
      await until(() =>
        [...all('snapshot'), ...all('delta')].some(([first, sent]) => first + (sent.length ?? 1) > seq),
      );
      expect(JSON.stringify(events)).toContain(JSON.stringify(steps.at(-1).prompt));
      expect(JSON.stringify(events)).not.toContain('Answer:');
    }
    expect((await room.get('lesson')).body.steps).toEqual(steps);
  },
);

describe('the answer in the notes is right', () => {
  test.each([
    ['Who gets eaten?', 5, { jumps: 1, isPlainSum: true, wraps: false }],
    ['Who gets eaten?', 6, { jumps: 3, isPlainSum: true, wraps: true }],
    ['Who gets eaten?', 7, { jumps: 5, isPlainSum: false, wraps: false }],
    ['Guard the herd', 2, { jumps: 3, isPlainSum: true, wraps: false }],
  ])('in "%s", step %i, whose Predict is what its prompt says', async (title, step, kind) => {
    const { host, answer } = await at(title, step);
    const { animal: id, epochs: jumps } = activityOf(host);
    const { row, col, dRow, dCol } = host.state.animals.find((animal) => animal.id === id);
    const sum = [row + jumps * dRow, col + jumps * dCol];
    await host.send(FINISH);
    const end = activityOf(host).reveal.answer;
    expect(answer).toContain(`${cellName(end)}.`);
    const wrapped = sum.map((figure) => (figure + 20) % 20);
    expect({
      jumps,
      isPlainSum: wrapped.join() === `${end.row},${end.col}`,
      wraps: wrapped.join() !== sum.join(),
    }).toEqual(kind);
  });

  test('for the first epoch of the tiny ocean', async () => {
    const { host, animalAt, answer } = await at('Who gets eaten?', 1);
    const [eaten, escaping, wrapping] = [animalAt(1, 2), animalAt(3, 2), animalAt(5, 5)];
    await host.send(STEP);
    expect(answer).toContain('Only the one at (1, 2)');
    expect([eaten, escaping].map(({ id }) => host.state.animals.some((animal) => animal.id === id))).toEqual([
      false,
      true,
    ]);
    expect(animalAt(0, 0).id).toBe(wrapping.id);
  });

  test('for the iceberg that stops an orca', async () => {
    const { host, animalAt, answer } = await at('Guard the herd', 1);
    for (const command of [place({ row: 14, col: 3 }), STEP]) await host.send(command);
    expect(answer).toContain('The orca at (12, 3) is stopped by ice at (14, 3)');
    expect(animalAt(12, 3).kind).toBe('orca');
  });

  test('for the computer’s figures', async () => {
    const [rescue, solver, race] = [
      await at('Who gets eaten?', 8),
      await at('Five steps of energy', 1),
      await at('Five steps of energy', 5),
    ];
    const { nothing, computer } = activityOf(rescue.host).survivors;
    expect(rescue.answer).toContain(`nothing saves ${nothing}, and the computer saves ${computer}`);
    expect((await at('Five steps of energy', 4)).answer).toContain(
      `Its ${solve(solver.host.state).length} commands`,
    );
    expect(race.answer).toContain(`takes ${activityOf(race.host).par} commands`);
  });

  test('for the first jewel', async () => {
    const { host, answer } = await at('First programs', 1);
    for (const command of [move('south'), move('east'), { type: 'use' }]) await host.send(command);
    expect(answer).toContain('South, east, use');
    expect(host.state.bag).toEqual({ count: 1, value: 10 });
  });

  test('for the waves', async () => {
    const counts = async (step, epochs) => {
      const { room, host } = await at('Waves of life', step);
      await host.send({ type: 'run-ahead', epochs });
      await until(() => host.state.epoch === epochs);
      const rows = (await room.get('history.csv')).text
        .trim()
        .split('\n')
        .slice(1)
        .map((row) => row.split(',').map(Number));
      return { orcas: rows.map((row) => row[1]), seaLions: rows.map((row) => row[2]), last: host.state };
    };
    const { orcas, seaLions } = await counts(1, 40);
    const peakOf = (figures) => Math.round(figures.indexOf(Math.max(...figures)) / 10) * 10;
    expect([peakOf(seaLions), peakOf(orcas)]).toEqual([10, 20]);
    const tough = await counts(3, 400);
    expect(Math.max(...tough.orcas)).toBeGreaterThan(Math.max(...orcas));
    expect(Math.min(...tough.seaLions)).toBeLessThan(6);
    expect(tough.orcas.slice(370)).toEqual(times(31, () => 0));
    expect(population(tough.last, 'sea-lion')).toBeGreaterThan(100);
  });
});

test('the course has every challenge, and its notes have the solutions of those that need Python', async () => {
  const course = BUILT_IN_LESSONS.filter(({ week }) => week);
  expect(course.map(({ week }) => week)).toEqual(times(11, (index) => index + 1));
  const steps: any[] = (await Promise.all(course.map((lesson) => lesson.steps()))).flat();
  for (const name of CHALLENGE_NAMES) {
    const { notes } = steps.find(({ activity }) => activity?.challenges?.includes(name));
    if (!BLOCK_CHALLENGES.includes(name)) expect(notes).toContain(pythonSolution(name));
  }
  expect(JSON.stringify(steps)).not.toContain('undefined');
});

test('a hint names “use” wherever it has to go inside a loop', () => {
  const inLoop = BLOCK_CHALLENGES.filter((name) =>
    SOLUTIONS[name].some(({ body = [] }) => statementsOf(body).some((statement) => statement.do === 'use')),
  );
  expect(inLoop).toContain('maze');
  expect(inLoop.filter((name) => !/“use”|, use,/.test(builtIn(name).words().hint))).toEqual([]);
});
