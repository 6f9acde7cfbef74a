// The course from its third lesson on. Each talks an idea through with the players frozen, and then sets challenges that need it.
import { msg } from '@lit/localize';
import { builtIn } from '../../shared/activities/code/built-in.ts';
import type { Step } from '../../shared/room/lesson.ts';
import { notes } from './notes.ts';

// With the query these are modules of their own, so the solutions are not bundled with the challenges that students load.
const CHALLENGE_FILES = import.meta.glob<Record<string, unknown>>(
  '../../shared/activities/code/challenges/*.ts',
  {
    query: '?answers',
    eager: true,
  },
);

/** A challenge's reference solution, under its title. */
function solution(name: string): string {
  const exported = `${name.replace(/-(.)/g, (_dash, letter: string) => letter.toUpperCase())}Solution`;
  return `# ${builtIn(name).words().title}\n${Object.assign({}, ...Object.values(CHALLENGE_FILES))[exported]}`;
}

function talk(prompt: string, forTeacher: string): Step {
  return { prompt, notes: forTeacher, settings: { frozen: true } };
}

function code(
  challenges: string[],
  prompt: string,
  forTeacher: string,
  language: 'python' | 'any' = 'python',
): Step {
  return { prompt, notes: forTeacher, activity: { activity: 'code', language, challenges } };
}

/** The same programs, typed. */
export function fromBlocksToPython(): Step[] {
  return [
    code(
      ['corridor', 'corner'],
      msg('Solve it with blocks, and then press Python. Change something there, and run it.'),
      notes(
        msg('Which line is which block? What shows that a line is inside the loop?'),
        msg('Python takes a moment to load the first time. Students notice the brackets and the colon.'),
        msg('A colon opens the loop, and the indent says what is inside it.'),
        solution('corner'),
      ),
      'any',
    ),
    talk(
      msg('Python is fussy about three things: the brackets, the colon and the indent.'),
      notes(
        msg('Write the loop on the board, and indent its last line. What changes?'),
        msg('Most say that spaces cannot matter.'),
        msg('An indented line runs in every round of the loop. Otherwise it runs once, afterwards.'),
      ),
    ),
    code(
      ['staircase', 'bends', 'terraces'],
      msg('Now type it yourself. The light bulb lists what the robot can do.'),
      notes(
        msg('How does Python say “repeat 5 times”?'),
        msg('Missing colons, and directions without quotation marks. Let them read the message aloud.'),
        msg('It says “for _ in range(5):”. Here are Staircase and Bends.'),
        solution('staircase'),
        solution('bends'),
      ),
    ),
  ];
}

/** Reading errors, and stepping. */
export function mendingPrograms(): Step[] {
  return [
    talk(
      msg('Every programmer makes mistakes, all day long. How do you find one?'),
      notes(
        msg(
          'What is the difference between a program that stops with an error and one that does the wrong thing?',
        ),
        msg('“Delete it and begin again.”'),
        msg(
          'Python finds the first kind for you, and names its line. For the second, go one step at a time.',
        ),
      ),
    ),
    code(
      ['repair'],
      msg('Run it, read the message, mend one thing, and run it again.'),
      notes(
        msg('Before each step: where will the robot be next?'),
        msg('The first two mistakes go quickly. Put a stuck program on the projector for the third.'),
        msg('A colon is missing, “move” is misspelt, and one line is too many.'),
        solution('repair'),
      ),
    ),
    code(
      ['lap', 'spiral', 'maze'],
      msg('Solve these in Python. Then hide one mistake in your program, and let a neighbour find it.'),
      notes(
        msg('Which mistakes were the hardest to find?'),
        msg('Wrong indents and swapped lines survive the longest.'),
        msg('Those that give no error. Here are Spiral and Maze.'),
        solution('spiral'),
        solution('maze'),
      ),
    ),
  ];
}

/** Variables. */
export function counting(): Step[] {
  return [
    talk(
      msg('Walk to the wall with your eyes shut, and then exactly as far back. What must you remember?'),
      notes(
        msg('What can “steps = steps + 1” mean, when no number is one more than itself?'),
        msg('They read “=” as “is equal to”.'),
        msg('Read it as “becomes”. Work out the right side, and keep it under the name on the left.'),
      ),
    ),
    code(
      ['mirror', 'tally'],
      msg('Let the robot count. Press One step, and watch your variable below the program.'),
      notes(
        msg('Where does the counting begin, and what makes it go up?'),
        msg('Some set the variable to 0 inside the loop. In Tally, some look for a jewel after taking it.'),
        msg('Begin at 0 before the loop, and add 1 inside it.'),
        solution('mirror'),
        solution('tally'),
      ),
    ),
    code(
      ['twice'],
      msg('This program counts, and still goes too far. Find out why before you change it.'),
      notes(
        msg('What is in “steps” when the second stretch begins?'),
        msg('Some subtract a number that fits the map in front of them.'),
        msg('It still holds the first count, so it has to go back to 0 for each stretch.'),
        solution('twice'),
      ),
    ),
  ];
}

/** Conditions with two parts. */
export function andOrNot(): Step[] {
  return [
    talk(
      msg('Stand up if you like cats AND dogs. Now if you like cats OR dogs.'),
      notes(
        msg('Who stood up both times? Could anyone stand up only the first time?'),
        msg('Those who like both sit down at “or”, since in speech it often means “one of the two”.'),
        msg('Nobody could. In Python, “or” is also true when both parts are.'),
      ),
    ),
    code(
      ['crossing'],
      msg('A side path is not a crossing. How can the robot tell them apart?'),
      notes(
        msg('Say in words when the robot should stop. When should it go on, then?'),
        msg('Many write free("north" and "south"), which asks only about the south.'),
        msg('Each side of “and” is a whole question.'),
        solution('crossing'),
      ),
    ),
    code(
      ['signpost', 'radiation'],
      msg('The signpost may be on either side. Can you write it in two ways?'),
      notes(
        msg('What is the opposite of “blocked to the north or to the south”?'),
        msg('“Free to the north or to the south”, which never stops.'),
        msg('It is “free to the north and to the south”. With “not”, the two words change places.'),
        solution('signpost'),
      ),
    ),
  ];
}

/** Functions. */
export function newWords(): Step[] {
  return [
    talk(
      msg('Teach a classmate to go round a chair, with only “forward” and “turn”. Give that a name.'),
      notes(
        msg('Does your recipe still work when they come from another side?'),
        msg('They forget the last turn, and end up facing the wrong way.'),
        msg(
          'It does, if it ends facing as it began: left, forward, right, forward twice, right, forward, left.',
        ),
      ),
    ),
    code(
      ['ponds'],
      msg('Write go_round() first, and try it. Then write to_jewel(), which uses it.'),
      notes(
        msg('Step through it. Where does the lit line jump to, and where does it come back?'),
        msg('Some define a function and never call it, or leave out its brackets.'),
        msg('“def” only teaches the word. A call runs it, and then goes on where it left off.'),
        solution('ponds'),
      ),
    ),
    code(
      ['terraces', 'expedition'],
      msg('Solve these again, with functions whose names tell the story.'),
      notes(
        msg('Can a neighbour tell what your program does from its last lines alone?'),
        msg('Names such as “f” and “thing”. Show a well-named program on the projector.'),
        msg(
          'Any program that clears the maps will do. The two loops of this one could be fill_up() and follow_wall().',
        ),
        solution('expedition'),
      ),
    ),
  ];
}

/** Parameters, and returning a value. */
export function inAndOut(): Step[] {
  return [
    talk(
      msg('Do we need walk_three_east(), walk_four_east() and walk_three_south()?'),
      notes(
        msg('What differs between the three? Which function do you know that is told such a thing?'),
        msg('Somebody remembers move("east").'),
        msg('The direction and the number differ. One function takes both between its brackets.'),
      ),
    ),
    code(
      ['paces'],
      msg('The program is finished, but for one function. Write it.'),
      notes(
        msg('Watch the variables inside “walk”. Where do their values come from?'),
        msg('Many write move("direction"), with quotation marks.'),
        msg('From the call. With quotation marks it is a text, and without them a name.'),
        solution('paces'),
      ),
    ),
    code(
      ['centre'],
      msg('A function can also give an answer back, as free() does. Write one that measures.'),
      notes(
        msg('What is the difference between “return” and “print”?'),
        msg('Some print the count, or call the function and do not keep its answer.'),
        msg('“print” tells a person, and “return” tells the program.'),
        solution('centre'),
      ),
    ),
  ];
}

/** Lists. */
export function lists(): Step[] {
  return [
    talk(
      msg('The teacher walks six steps, each east or south. Could one number tell you the way?'),
      notes(
        msg('Have them note the way, and then walk it from their notes.'),
        msg('They count the steps east, and lose the order.'),
        msg('A count forgets the order, and a list keeps it.'),
      ),
    ),
    code(
      ['echo'],
      msg('Remember the way in a list, and watch that grow as you step.'),
      notes(
        msg('What is in the list after three steps? Which item is way[0]?'),
        msg('Some write way = way.append(…), which loses the list.'),
        msg('Three directions, of which way[0] is the first. “for” then gives them back in order.'),
        solution('echo'),
      ),
    ),
    code(
      ['harvest'],
      msg('The map is a list of rows, and each row is a list. Begin with print(read_map()[2]).'),
      notes(
        msg('Which number comes first, the row or the column?'),
        msg('They swap the two, as with x and y.'),
        msg('The row. Both count from 0, as the numbers beside the map do.'),
        solution('harvest'),
      ),
    ),
  ];
}

/** Breadth-first search. */
export function findingTheWay(): Step[] {
  return [
    talk(
      msg('Pour water into a maze, at the robot. Which cells are wet after one step, and after two?'),
      notes(
        msg(
          'Draw a small maze. Write 1 in the robot’s free neighbours, 2 in theirs, and so on. Why is the first way found the shortest?',
        ),
        msg('Some follow one path to its end before they try another.'),
        msg('All cells at one distance are done before any that is further. A queue keeps that order.'),
      ),
    ),
    code(
      ['shortest-way'],
      msg('Take the first cell from the queue. Add each neighbour that is on the map, free and new.'),
      notes(
        msg('What happens if a cell is added twice? What is world[-1]?'),
        msg('Endless searches, and ways that leave by one edge and come back by the other.'),
        msg(
          'The search never ends, and -1 is the last row. So check the edges, and whether a cell is in “ways”.',
        ),
        solution('shortest-way'),
      ),
    ),
    code(
      ['grand-tour'],
      msg('One search finds one jewel. Now collect them all, and then watch the finale.'),
      notes(
        msg('Is going to the nearest jewel always the shortest tour?'),
        msg('Most say yes. In the finale, compare the routes.'),
        msg('No. It is quick and usually good, and no quick way is known that always finds the best.'),
        solution('grand-tour'),
      ),
    ),
  ];
}

/** Everyone's robot on one map, first by hand and then by a program. */
export function theArena(): Step[] {
  return [
    {
      prompt: msg('Drive by hand first. Notice how you decide where to go next.'),
      notes: notes(
        msg('What did the winner do that you did not?'),
        msg('Most run out of energy at least once, and all chase the same red jewel.'),
        msg('They recharge before they must, and leave a jewel to whoever is nearer.'),
      ),
      activity: { activity: 'arena', seconds: 120 },
    },
    talk(
      msg('Write your way of playing down as rules. Which of them has to come first?'),
      notes(
        msg('Why can a program not plan its whole way here, as it did in the maze?'),
        msg('“Go to the nearest jewel” comes first, and energy is forgotten.'),
        msg('The others change the map. So it decides one command at a time, and looks again.'),
      ),
    ),
    {
      prompt: msg('This round is for practice. Press Python, change choose(), and let it drive.'),
      notes: notes(
        msg('Where does the starter get stuck? Which of your old programs can help?'),
        msg(
          'It walks into a corner, or runs out of energy. Finish the round when most have something better.',
        ),
        msg(
          'Copy the search from Shortest way, and return the first step of its way. With little energy, search for a tree.',
        ),
      ),
      activity: { activity: 'arena', seconds: 1200 },
    },
    {
      prompt: msg('The final: hands off, and let the programs play.'),
      notes: notes(
        msg('Would a program that weighs a jewel’s value against its distance do better?'),
        msg('Programs that recharge beat those that do not, by far.'),
        msg('A little. Going for the nearest jewel, and recharging in time, is most of it.'),
      ),
      activity: { activity: 'arena', seconds: 180 },
    },
  ];
}
