import { msg, str } from '@lit/localize';
import type { TemplateResult } from 'lit';
import type { Score } from '../../shared/activities/scores.ts';
import type { ActivityState, StartActivity } from '../../shared/activities/models.ts';
import type { Tile } from '../../shared/activities/wall.ts';
import type { Board } from '../../shared/games/models.ts';
import type { ActivityListed } from '../../shared/protocol/api.ts';
import type { ErrorCode } from '../../shared/refusal.ts';
import type { Scene } from '../board/scene.ts';
import type { Commentator } from '../session/remark.ts';
import type { IconName } from '../components/icons.ts';
import type { RulePicture, StageContent, StatusLines } from '../games/game-view.ts';
import type { ActivityEnding, Session } from '../session/session.ts';

/** What the class's page needs of an activity that has several challenges. */
export interface ChallengesView {
  /** A challenge's title, after its number. */
  title(name: string, titles?: ActivityListed['titles']): string;
  /** The numbers of some challenges, in few characters. */
  numbers(names: readonly string[], titles?: ActivityListed['titles']): string;
  /** One student's work on a challenge, for the host alone. */
  work(
    session: Session,
    whose: { readonly seat: string; readonly activityId: string; readonly challenge: string },
  ): unknown;
}

/** An activity in the pages. Its words follow the page's language. */
export interface ActivityView<State = ActivityState, Start = StartActivity> extends ActivityEnding<State> {
  name(): string;
  readonly icon: IconName;
  /** What it is, in a sentence, for a host who chooses one. */
  blurb(): string;
  /** What a score counts. */
  scoreName(): string;
  /** A player's result in a few characters, if that is not simply their score. Nothing for a player who has none. */
  scoreText?(earned: Score): string | undefined;
  /** How its mark is earned, in one plain sentence. */
  markRule(): string;
  /** Whether it can be set as homework and made up, or only made up. */
  readonly openWork?: 'any' | 'make-up';
  readonly challenges?: ChallengesView;
  /** What breaks a tie, in a few words. */
  tieBreak?(earned: Score, activity: State): string;
  /** What the players have to do, in a sentence or two. */
  task(activity: State, board: Board): string;
  /** A line about how it stands, for everyone; empty if there is none. */
  facts(session: Session, activity: State): string;
  /** How this player is doing while it runs, in a few words. */
  progress(session: Session, activity: State): string;
  /** What a seated player can do while it runs, besides playing the board. */
  playerControls(session: Session, activity: State): unknown;
  /** Changes what the game has put on the stage. It is asked for as long as the activity is on show. */
  stage?(session: Session, activity: State, content: StageContent): StageContent;
  /** Takes the board's place, such as for a finale. With nothing, the board or the wall stays. */
  middle?(session: Session, activity: State): unknown;
  /** Whether that is a finale which takes the whole projector, until the host goes on. */
  fillsScreen?(activity: State): boolean;
  /** Takes the whole first screen of a seated player while it runs, in place of the board and its controls. */
  workspace?(session: Session, activity: State): unknown;
  /** How the whole class stands, for every role, while it runs and afterwards. */
  gauge?(session: Session, activity: State): unknown;
  /** Makes a player's tile on the wall differ from the others at a glance. Its progress runs from 0 to 1. */
  tile?(activity: State, tile: Tile, scene: Scene, hue: number): { scene: Scene; progress: number };
  /** Tells spectators what matters while it runs, beyond who leads. */
  readonly commentator?: Commentator;
  /** Whether the projector has that commentary too. */
  readonly isCommentedForAll?: true;
  /** Its rules in three pictures, if they are not the game's. */
  howTo?(activity: State): RulePicture[];
  /** Changes what the game says beside the board. */
  status(session: Session, activity: State, lines: StatusLines): StatusLines;
  /** The label of the host's button that ends it. */
  finishLabel(): string;

  /** What the host's button sends until they change the options. */
  readonly firstCommand: Start;
  /** `isOwnGame` says whether the board on which it would start is one of its game. */
  options(
    command: Start,
    onChange: (command: Start) => void,
    isOwnGame: boolean,
    isInLesson?: boolean,
  ): TemplateResult;
  /** Given if it is played on the room's own board, and so cannot start in every room. */
  startsOn?(board: Board): boolean;
  /** What the host should do before starting it; empty if nothing. */
  advice?(session: Session): string;
  /** Why the server will not start it, if the activity knows a better sentence than the code's own. */
  explainRefusal?(code: ErrorCode, command: Start): string | undefined;
  /** Adds to the command whatever the host has chosen on the board. */
  complete?(command: Start, session: Session): Start;
}

/** A score in few characters; nothing for a player who has none. */
export function scoreText(view: Pick<ActivityView, 'scoreText'>, earned: Score): string | undefined {
  return view.scoreText ? view.scoreText(earned) : earned.score?.toString();
}

/** A score with what it counts. What stands in for a score, such as a bag that is half full, says so itself. */
export function scoreLine(view: ActivityView, earned: Score): string | undefined {
  const text = scoreText(view, earned);
  if (text === undefined) return undefined;
  return earned.score === null ? msg(str`Not finished: ${text}`) : `${view.scoreName()}: ${text}`;
}
