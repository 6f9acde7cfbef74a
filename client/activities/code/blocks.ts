import { msg } from '@lit/localize';
import * as Blockly from 'blockly/core';
import type { Challenge } from '../../../shared/activities/code/challenge.ts';
import type { Statement, Test, Way, Program } from '../../../shared/activities/code/program.ts';
import { BRIGHT } from '../../board/painting.ts';
import { BLOCK_COLOURS, keyword, testName, timesName, wayName } from './block-words.ts';
import type { Blocks } from './drafts.ts';

type BlockState = Blockly.serialization.blocks.State;

const TIMES = [2, 3, 4, 5, 6, 7, 8, 9, 10];
const LOOSE_GAP = 90;

/** A list whose values are JSON. It keeps a value that it does not offer, since a program may come from elsewhere. */
function choiceField<Value>(
  offered: readonly Value[],
  nameOf: (value: Value) => string,
): Blockly.FieldDropdown {
  class Choice extends Blockly.FieldDropdown {
    protected override doClassValidation_(value?: string): string | null {
      return value ?? null;
    }

    protected override getText_(): string {
      return nameOf(JSON.parse(this.getValue() ?? 'null'));
    }
  }
  // From a plain list, Blockly would take the words that all choices begin with, and write them a second time.
  return new Choice(() => offered.map((value) => [nameOf(value), JSON.stringify(value)]));
}

function define(
  type: string,
  kind: Statement['do'],
  field?: () => Blockly.Field,
  bodies: readonly string[] = [],
): void {
  Blockly.Blocks[type] = {
    init(this: Blockly.Block): void {
      const head = this.appendDummyInput().appendField(keyword(kind));
      if (field) head.appendField(field(), 'choice');
      for (const body of bodies) {
        if (body === 'otherwise') this.appendDummyInput().appendField(keyword('else'));
        this.appendStatementInput(body);
      }
      this.setPreviousStatement(true);
      this.setNextStatement(true);
      this.setColour(BLOCK_COLOURS[kind]);
    },
  };
}

/** Defines the blocks, in the page's language and with a challenge's tests. */
export function defineBlocks({ tests }: Challenge): void {
  const testField = (): Blockly.Field =>
    choiceField<Test>(tests.length > 0 ? tests : [{ is: 'jewels-left' }], testName);
  define('move', 'move', () => choiceField<Way>(['east', 'south', 'west', 'north'], wayName));
  define('use', 'use');
  define('forward', 'forward');
  define('turn', 'turn', () => choiceField<Way>(['right', 'left'], wayName));
  define('repeat', 'repeat', () => choiceField(TIMES, timesName), ['body']);
  define('while', 'while', testField, ['body']);
  define('if', 'if', testField, ['body']);
  define('if-else', 'if', testField, ['body', 'otherwise']);
  Blockly.Blocks['start'] = {
    init(this: Blockly.Block): void {
      this.appendDummyInput().appendField(msg('when I press Run'), 'label');
      this.setNextStatement(true);
      this.setColour(BRIGHT);
      this.setDeletable(false);
      this.setMovable(false);
    },
  };
}

/** The blocks that a challenge offers. Where there is little room, they are folded into groups. */
export function toolboxOf({ blocks }: Challenge, isFolded: boolean): Blockly.utils.toolbox.ToolboxInfo {
  const offer = (kinds: readonly Statement['do'][]): Blockly.utils.toolbox.BlockInfo[] =>
    kinds
      .flatMap((kind) => (kind === 'if' ? ['if', 'if-else'] : kind))
      .map((type) => ({ kind: 'block', type, gap: 14 }));
  if (!isFolded) return { kind: 'flyoutToolbox', contents: offer(blocks) };
  const group = (
    name: string,
    colour: string,
    ...kinds: Statement['do'][]
  ): Blockly.utils.toolbox.ToolboxItemInfo[] => {
    const contents = offer(blocks.filter((kind) => kinds.includes(kind)));
    return contents.length > 0 ? [{ kind: 'category', name, colour, contents }] : [];
  };
  const groups = [
    ...group(msg('Actions'), BLOCK_COLOURS.move, 'move', 'use', 'forward', 'turn'),
    ...group(msg('Loops'), BLOCK_COLOURS.while, 'repeat', 'while'),
    ...group(msg('Choices'), BLOCK_COLOURS.if, 'if'),
  ];
  return { kind: 'categoryToolbox', contents: groups };
}

function stateOf([statement, ...rest]: Program): { block: BlockState } | undefined {
  if (!statement) return undefined;
  const parts = new Map<string, unknown>(Object.entries(statement));
  const choice = parts.get('direction') ?? parts.get('side') ?? parts.get('times') ?? parts.get('test');
  const otherwise = statement.do === 'if' ? statement.otherwise : undefined;
  const [body, second, next] = ['body' in statement ? statement.body : [], otherwise ?? [], rest].map(
    stateOf,
  );
  return {
    block: {
      type: otherwise ? 'if-else' : statement.do,
      fields: choice === undefined ? {} : { choice: JSON.stringify(choice) },
      inputs: { ...(body && { body }), ...(second && { otherwise: second }) },
      ...(next && { next }),
    },
  };
}

/** Replaces what is on a workspace. */
export function writeBlocks(workspace: Blockly.WorkspaceSvg, { program, loose }: Blocks): void {
  const append = (state: BlockState): Blockly.Block => Blockly.serialization.blocks.append(state, workspace);
  workspace.clear();
  const next = stateOf(program);
  append({ type: 'start', id: 'start', x: 16, y: 16, ...(next && { next }) });
  for (const stack of loose) {
    const state = stateOf(stack);
    if (state) append({ ...state.block, x: 16, y: workspace.getBlocksBoundingBox().bottom + LOOSE_GAP });
  }
}

/** What is on a workspace. */
export function readBlocks(workspace: Blockly.WorkspaceSvg): Blocks {
  const statementOf = (block: Blockly.Block): Statement => {
    const choice = JSON.parse(block.getFieldValue('choice') ?? 'null');
    const inside = (name: string): Program => stackFrom(block.getInputTargetBlock(name));
    switch (block.type) {
      case 'move':
        return { do: 'move', direction: choice };
      case 'turn':
        return { do: 'turn', side: choice };
      case 'repeat':
        return { do: 'repeat', times: choice, body: inside('body') };
      case 'while':
      case 'if':
        return { do: block.type, test: choice, body: inside('body') };
      case 'if-else':
        return { do: 'if', test: choice, body: inside('body'), otherwise: inside('otherwise') };
      default:
        return { do: block.type === 'use' ? 'use' : 'forward' };
    }
  };
  const stackFrom = (block: Blockly.Block | null | undefined): Program =>
    block ? [statementOf(block), ...stackFrom(block.getNextBlock())] : [];
  const others = workspace.getTopBlocks(true).filter(({ type }) => type !== 'start');
  return {
    program: stackFrom(workspace.getBlockById('start')?.getNextBlock()),
    loose: others.map(stackFrom),
  };
}
