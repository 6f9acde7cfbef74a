import { msg } from '@lit/localize';
import type { Step } from '../../shared/room/lesson.ts';
import { notes } from './notes.ts';

/** A first lesson in programming. */
export function firstPrograms(): Step[] {
  return [
    {
      prompt: msg('Tell the teacher how to reach a jewel. The robot does exactly what you say.'),
      notes: notes(
        msg('Take one command at a time, and drive exactly as you are told.'),
        msg('They say “go to the jewel”, or forget to pick it up.'),
        msg('South, east, use. That collects the blue jewel at (2, 1).'),
      ),
      board: { game: 'jewels', rules: 'classic', seed: 1 },
      settings: { frozen: true },
    },
    {
      prompt: msg('Write the steps down first. Which of them repeat?'),
      notes: notes(
        msg('What is the smallest piece of the staircase that repeats?'),
        msg('Ten move blocks in a row at first. Show one of those, and then a loop.'),
        msg('For Staircase: repeat 5 times (east, south), then use.'),
      ),
      activity: { activity: 'code', challenges: ['first-steps', 'staircase'] },
    },
    {
      prompt: msg('What if you cannot know how far away the jewel is?'),
      notes: notes(
        msg('How would you cross a dark room to the far wall?'),
        msg('Some suggest a very large number of steps.'),
        msg('Ask before each step: while the way is free, move.'),
      ),
      settings: { frozen: true },
    },
    {
      prompt: msg('One program must work on every map.'),
      notes: notes(
        msg('It works on your map, so why does it fail on another?'),
        msg('Counted steps, which fail on an unseen map. End with a finale of Bends.'),
        msg('For Corridor: while east is free, move east; then use. Bends needs an “if” inside the loop.'),
      ),
      activity: { activity: 'code', challenges: ['corridor', 'corner', 'bends'] },
    },
  ];
}

/** A lesson that leads up to following a wall. */
export function outOfTheMaze(): Step[] {
  return [
    {
      prompt: msg('The robot now has a front. Left and right are its own.'),
      notes: notes(
        msg('Let a student walk the lap, and call out their own turns.'),
        msg('Left and right get mixed up when the robot faces down.'),
        msg('For Lap: repeat 4 times (repeat 4 times forward, use, turn right).'),
      ),
      board: { game: 'jewels', rules: 'classic', seed: 1 },
      activity: { activity: 'code', challenges: ['lap', 'spiral'] },
    },
    {
      prompt: msg('You are in a dark maze, and can feel the walls. How do you reach every room?'),
      notes: notes(
        msg('Try each rule on a maze that you draw on the board.'),
        msg('“Always turn right”, which goes round in circles.'),
        msg('Keep one hand on the wall, and never let go.'),
      ),
      settings: { frozen: true },
    },
    {
      prompt: msg('Teach the robot your rule. The finale is on a maze that nobody has seen.'),
      notes: notes(
        msg('What must the robot check first at every step?'),
        msg('Most turn only when they are blocked, and miss the side paths. End with a finale of Maze.'),
        msg(
          'While jewels are left: if right is free, turn right; while ahead is blocked, turn left; forward; use.',
        ),
      ),
      activity: { activity: 'code', challenges: ['maze', 'recharge', 'radiation', 'expedition'] },
    },
  ];
}
