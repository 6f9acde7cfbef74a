import { msg, str } from '@lit/localize';
import { JewelMap } from '../../../shared/games/jewels/map.ts';
import { costOfEntering } from '../../../shared/games/jewels/robot.ts';
import { STEPS, type Jewels } from '../../../shared/games/jewels/state.ts';
import type { GameCommand } from '../../../shared/games/models.ts';
import type { Overlay } from '../../board/scene.ts';
import type { Banner } from '../../components/banner.ts';
import { drivingPrompt } from '../../session/driving.ts';
import type { Session } from '../../session/session.ts';
import type { BoardController, StageContent, StatusLines } from '../game-view.ts';
import { commandName, jewelsAppearance } from './appearance.ts';

function bannerOf({ status, level, bag, opening, lastLevel }: Jewels): Banner | undefined {
  if (status === 'won') return { mood: 'victory', text: msg('Every jewel!') };
  if (status === 'lost') return { mood: 'defeat', text: msg('Out of energy') };
  const isNew = level > 1 && lastLevel === null && bag.count === opening.bag.count;
  return isNew ? { mood: 'news', text: msg(str`Level ${level}`) } : undefined;
}

/** Jewel Collector in a live room. The board only shows; the pad drives. */
export class JewelsController implements BoardController<Jewels> {
  constructor(private readonly session: Session) {}

  stage(game: Jewels): StageContent {
    const hint = this.#hint;
    const overlays: Overlay[] = [];
    if (hint?.type === 'move') overlays.push({ type: 'arrow', ...game.robot, path: STEPS[hint.direction] });
    else if (hint) overlays.push({ type: 'ring', ...game.robot });
    const scene = { ...jewelsAppearance.scene(game), overlays, focus: game.robot };
    return { scene, mode: 'show', pictureId: game.level, banner: bannerOf(game) };
  }

  status({ status, energy }: Jewels): StatusLines {
    const { session } = this;
    const hint = this.#hint;
    const endings = {
      playing: '',
      won: msg('Every jewel is in the bag. Well done!'),
      lost: msg('The robot is out of energy.'),
    };
    const invitation =
      status === 'playing' ? msg('Drive the robot to the jewels.') : msg('Retry the level to play again.');
    return {
      prompt: drivingPrompt(session, commandName) ?? (session.canAct ? invitation : ''),
      rules:
        energy === null
          ? msg('Stand next to a jewel and use it. Collect them all.')
          : msg('Each step costs energy. Use trees and blue jewels to recharge.'),
      remark: hint ? msg(str`Hint: ${commandName(hint)}`) : endings[status],
      isEnding: status !== 'playing',
    };
  }

  news(before: Jewels, after: Jewels): (() => string) | undefined {
    if (after.level > before.level) return () => msg(str`Level ${before.level} is cleared!`);
    const { row, col } = before.robot;
    const isStep = Math.abs(after.robot.row - row) + Math.abs(after.robot.col - col) === 1;
    // A retry, too, may happen to move the robot by one cell.
    if (!isStep || (after.energy ?? 0) >= (before.energy ?? 0)) return undefined;
    const cost = costOfEntering(new JewelMap(before.size, before.items), after.robot);
    return cost > 1 ? () => msg(str`Radiation! That step cost ${cost} energy.`) : undefined;
  }

  get #hint(): GameCommand | null {
    const { isLive, connection, ownBoard } = this.session;
    return isLive && !ownBoard ? connection.room.hint : null;
  }
}
