import type { TemplateResult } from 'lit';
import type { StartActivity } from '../../shared/activities/models.ts';
import type { Board, BoardDelta, GameCommand } from '../../shared/games/models.ts';
import type { Cell } from '../../shared/grid.ts';
import type { Command } from '../../shared/room/commands.ts';
import type { Move } from '../../shared/room/state.ts';
import type { Appearance } from '../board/appearance.ts';
import type { BoardView } from '../board/board.ts';
import type { Scene } from '../board/scene.ts';
import type { Commentator } from '../session/remark.ts';
import type { Banner } from '../components/banner.ts';
import type { Counter } from '../components/counter-list.ts';
import type { Lazy } from '../components/lazy.ts';
import type { Session } from '../session/session.ts';

/** What goes on the stage: the picture, and what choosing a cell does. */
export interface StageContent {
  readonly scene: Scene;
  readonly mode: BoardView['mode'];
  readonly onCell?: (cell: Cell) => unknown;
  /** Changes when the board becomes a new picture, such as a new level, which must not be animated as a move. */
  readonly pictureId?: number;
  readonly banner?: Banner | undefined;
}

/** One of the three pictures that explain a game or an activity. */
export interface RulePicture {
  readonly scene: Scene;
  readonly text: string;
}

/** What a game or an activity has to say beside the board. Each kind of news has a line of its own, which may be empty. */
export interface StatusLines {
  /** What this viewer may do now, and whose turn it is. */
  readonly prompt: string;
  /** What holds until the host changes it. */
  readonly rules: string;
  /** What is worth knowing about the board. It gives way for a moment to whatever has just happened. */
  readonly remark: string;
  /** The remark is how the game has ended, and gives way only to a refusal. */
  readonly isEnding?: boolean;
}

/** Puts a game's boards on the stage of one page. It may remember things between them. */
export interface BoardController<Played> {
  stage(board: Played): StageContent;
  status(board: Played): StatusLines;
  /** What a move did that the board alone does not explain. On an own board there is no delta. */
  news?(before: Played, after: Played, delta?: BoardDelta): (() => string) | undefined;
}

/** How a game is played in a live room. */
export interface GameControls<Played = Board> {
  controller(session: Session): BoardController<Played>;
  /** The controls beside the board, for those who may play; `nothing` if tapping the board is all. */
  input(session: Session): unknown;
  /** Whether players have changed a board without playing a turn, so that there is something to reset. */
  isEdited?(board: Played): boolean;
  /** Something that the host may want to do just now, and why. */
  offer?(session: Session): unknown;
  /** Controls that are seldom wanted, and so are kept well away from those. */
  rareInput?(session: Session): unknown;
  /** The host's tools for trying things out, which stand below the chart. */
  experiments?(session: Session): unknown;
  /** The card that explains the selected piece; `nothing` if pieces cannot be selected. */
  inspector(session: Session): unknown;
  /** The command that moves time on, and its button's label. A game that has a solver gives `null`, and gets hints. */
  readonly step: { readonly command: GameCommand; label(): string } | null;
  /** The activity that friends start when they have played none yet. */
  readonly firstRound?: StartActivity;
  /** What a command is called, in a vote or in the report that it was lost. */
  commandName?(command: GameCommand): string;
  /** Who made a move, and what it was, if the entry says. */
  deedOf?(move: Move): { readonly seat: string; what(): string } | undefined;
  /** The game's section of the host's settings. `sendAndClose` is for a command whose effect the dialog would hide. */
  hostSettings?(session: Session, sendAndClose: (command: Command) => void): unknown;
  /** What the host can do about one player in this game. */
  playerAction?(seat: string): { readonly label: string; readonly command: Command };
}

/** What a host has picked on a game's card. */
export interface Picked {
  readonly preset: string;
  readonly rules?: string | undefined;
  readonly seed: number;
}

/** The choices with which a game can begin. It loads the game's rules, but not its readers. */
export interface Showcase<Shown = Board> {
  /** The default comes first. */
  presets(): (readonly [name: string, label: string])[];
  /** Empty if there is no choice. */
  ruleSets(): (readonly [name: string, label: string])[];
  /** The rules that a preset was made for. */
  rulesFor(preset: string): string | undefined;
  usesSeed(preset: string): boolean;
  begin(picked: Picked): Shown | undefined;
  /** The next move of the live picture; nothing when the game cannot go on. */
  next(this: void, board: Shown): BoardDelta | undefined;
}

/** The editor of a game's boards. */
export interface GameEditor<Edited = Board> {
  render(board: Edited, onEdit: (event: CustomEvent<Board>) => void): TemplateResult;
  /** The figures of the preview, if they are not the game's own counters. */
  counters?(board: Edited): Counter[];
}

/** Any kind of board in the pages. Only its appearance is always there; each other part loads when a page needs it. */
export interface BoardLook<Shown = Board> {
  readonly appearance: Appearance<Shown>;
  /** Without these it only shows, and is played through its activity. */
  readonly controls?: Lazy<GameControls<Shown>>;
  readonly commentator?: Lazy<Commentator>;
  /** The rules in three pictures. */
  readonly howTo?: Lazy<() => RulePicture[]>;
}

/** A game that a room can be made with. */
export interface GameView<Shown = Board> extends BoardLook<Shown> {
  /** What it is about, for the home page. */
  readonly blurb: () => string;
  readonly showcase: Lazy<Showcase<Shown>>;
  readonly controls: Lazy<GameControls<Shown>>;
  readonly editor: Lazy<GameEditor<Shown>>;
}
