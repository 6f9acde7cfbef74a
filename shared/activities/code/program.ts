import type { Direction } from '../../games/jewels/state.ts';

/** A way to look: by the compass, or from the robot's heading. */
export type Way = Direction | 'ahead' | 'left' | 'right';

/** What a program can ask. A cell is `safe` if it is free, and a step onto it meets no radiation. */
export type Test =
  | { readonly is: 'free' | 'safe'; readonly direction: Way }
  | { readonly is: 'beside'; readonly thing: 'jewel' | 'tree' }
  | { readonly is: 'jewels-left' }
  | { readonly is: 'energy-below'; readonly amount: number }
  | { readonly is: 'not'; readonly test: Test };

/** One block. `move` leaves the heading as it is. */
export type Statement =
  | { readonly do: 'move'; readonly direction: Direction }
  | { readonly do: 'use' }
  | { readonly do: 'forward' }
  | { readonly do: 'turn'; readonly side: 'left' | 'right' }
  | { readonly do: 'repeat'; readonly times: number; readonly body: Program }
  | { readonly do: 'while'; readonly test: Test; readonly body: Program }
  | {
      readonly do: 'if';
      readonly test: Test;
      readonly body: Program;
      readonly otherwise?: Program | undefined;
    };

/** A program is data, so that one interpreter runs it on a phone and on the server. */
export type Program = readonly Statement[];

/** A program's blocks, all the loose blocks beside it, how deeply blocks may stand inside each other, and the steps on one map. */
export const PROGRAM_LIMITS = { blocks: 150, looseBlocks: 150, nesting: 10, steps: 3000 };

function partsOf(statement: Statement): Program {
  if (!('body' in statement)) return [];
  return statement.do === 'if' ? [...statement.body, ...(statement.otherwise ?? [])] : statement.body;
}

/** Every statement of a program, in the order of its text. */
export function statementsOf(program: Program): Statement[] {
  return program.flatMap((statement) => [statement, ...statementsOf(partsOf(statement))]);
}

/** Every statement is one block, with its test. */
export function countBlocks(program: Program): number {
  return statementsOf(program).length;
}

/** A program with no block inside another has the nesting 1. */
export function nestingOf(program: Program): number {
  return Math.max(0, ...program.map((statement) => 1 + nestingOf(partsOf(statement))));
}
