import { msg, str } from '@lit/localize';
import { STEPS, type Jewels } from '../../../shared/games/jewels/state.ts';
import type { Overlay } from '../../board/scene.ts';
import type { Session } from '../../session/session.ts';
import { driverLine } from '../../session/status.ts';
import type { BoardController, StageContent } from '../game-view.ts';
import { commandName, jewelsAppearance } from './appearance.ts';

/** Jewel Collector in a live room. The board only shows; the pad drives. */
export class JewelsController implements BoardController<Jewels> {
  constructor(private readonly session: Session) {}

  stage(game: Jewels): StageContent {
    const { isLive, connection } = this.session;
    const hint = isLive && !connection.ownBoard ? connection.room.hint : null;
    const overlays: Overlay[] = [];
    if (hint?.type === 'move') overlays.push({ type: 'arrow', ...game.robot, path: STEPS[hint.direction] });
    else if (hint) overlays.push({ type: 'ring', ...game.robot });
    const status = hint ? msg(str`Hint: ${commandName(hint)}`) : this.#status(game);
    return {
      scene: { ...jewelsAppearance.scene(game), overlays },
      mode: 'show',
      status,
      pictureId: game.level,
    };
  }

  #status(game: Jewels): string {
    const { status, energy } = game;
    if (status === 'won') return msg('Every jewel is in the bag. Well done!');
    if (status === 'lost') return msg('The robot is out of energy.');
    if (!this.session.canAct) return '';
    const part = this.#playersPart();
    if (part) return part;
    return energy === null
      ? msg('Stand next to a jewel and use it. Collect them all.')
      : msg('Each step costs energy. Use trees and blue jewels to recharge.');
  }

  /** On a phone the cards that say this are below the pad, and out of sight. */
  #playersPart(): string | undefined {
    const { ownBoard, room, seat } = this.session.connection;
    if (ownBoard || seat === null) return undefined;
    if (room.settings.driving === 'voting') {
      const ballot = room.vote?.ballots.find((cast) => cast.seat === seat);
      return ballot ? msg(str`Your vote: ${commandName(ballot.command)}`) : msg('Vote for the next move');
    }
    const { driver } = room;
    if (driver?.seat !== seat || !driver.stint) return driver ? driverLine(this.session) : undefined;
    return `${driverLine(this.session)} ${msg(str`Commands left: ${driver.stint.commandsLeft}`)}`;
  }
}
