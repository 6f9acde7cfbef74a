import { msg } from '@lit/localize';
import type { ChallengeName } from '../../shared/activities/code/model.ts';
import type { Step } from '../../shared/room/lesson.ts';

function challenges(prompt: string, ...names: ChallengeName[]): Step {
  return { prompt, activity: { activity: 'code', challenges: names } };
}

/** A first lesson in programming. */
export function firstPrograms(): Step[] {
  return [
    {
      prompt: msg('Tell the teacher how to reach a jewel. The robot does exactly what you say.'),
      board: { game: 'jewels', rules: 'classic', seed: 1 },
      settings: { frozen: true },
    },
    {
      ...challenges(msg('Write the steps down first. Which of them repeat?'), 'first-steps', 'staircase'),
      settings: { frozen: false },
    },
    { prompt: msg('What if you cannot know how far away the jewel is?'), settings: { frozen: true } },
    challenges(msg('One program must work on every map.'), 'corridor', 'corner', 'bends'),
  ];
}

/** A lesson that leads up to following a wall. */
export function outOfTheMaze(): Step[] {
  return [
    {
      ...challenges(msg('The robot now has a front. Left and right are its own.'), 'lap', 'spiral'),
      board: { game: 'jewels', rules: 'classic', seed: 1 },
      settings: { frozen: false },
    },
    {
      prompt: msg('You are in a dark maze, and can feel the walls. How do you reach every room?'),
      settings: { frozen: true },
    },
    challenges(
      msg('Teach the robot your rule. The finale is on a maze that nobody has seen.'),
      'maze',
      'recharge',
      'radiation',
      'expedition',
    ),
  ];
}
