import { describe, expect, test } from 'vitest';
import { activityOf, begin, FINISH } from '../support/api.ts';
import { repeat, submit, USE } from '../support/code.ts';
import { until } from '../support/scope.ts';
import { testRoom } from '../support/server.ts';

const PROGRAM = [repeat(987654, USE)];
const DISMISS = { type: 'dismiss-activity' };

/** A round in which one student's program is on the projector. */
async function showing() {
  const room = await testRoom({ game: 'jewels' });
  const ana = await room.join('play');
  await room.send(begin('code'));
  await ana.send(submit('corridor', PROGRAM, { loose: [[USE]], draft: true }));
  const show = { type: 'show-program', seat: ana.seat };
  await room.send(show);
  const screen = await room.join('screen');
  return { room, screen, show, seat: ana.seat, activityId: activityOf(ana).id };
}

const WAYS_OFF = {
  'the class is shown again': () => [{ type: 'show-program', seat: null }],
  'the round is finished': () => [FINISH],
  'the round is cancelled': () => [{ type: 'cancel-activity' }],
  'the results are put away': ({ show }) => [FINISH, show, DISMISS],
  'the results are put away and recalled': ({ show, activityId }) => [
    FINISH,
    show,
    DISMISS,
    { type: 'show-activity', activityId },
  ],
  'another round starts': ({ show }) => [FINISH, show, begin('code')],
  'its author is removed': ({ seat }) => [{ type: 'remove', seat }],
};

describe.for(Object.keys(WAYS_OFF))('once %s', (way) => {
  async function takenOff() {
    const round = await showing();
    let seq = 0;
    for (const command of WAYS_OFF[way](round)) seq = await round.room.send(command);
    await until(() => round.screen.seq >= seq);
    return round;
  }

  test('a projector that connects is not sent the program', async () => {
    const { room } = await takenOff();
    expect((await room.join('screen')).access.shownWork).toBeUndefined();
  });

  test('the projector that showed the program no longer has it', async () => {
    const { screen } = await takenOff();
    await until(() => !screen.access.shownWork);
  });
});

test('the projector is sent a program without the loose blocks beside it', async () => {
  const { screen } = await showing();
  expect(screen.access.shownWork).toEqual({ program: PROGRAM });
});

test('a program comes back to the projector with its readmitted author', async () => {
  const { room, screen, seat } = await showing();
  await room.send({ type: 'remove', seat });
  await until(() => !screen.access.shownWork);
  await room.send({ type: 'readmit', seat });
  expect((await until(() => screen.access.shownWork)).program).toEqual(PROGRAM);
});
