import { msg, str } from '@lit/localize';
import { isGameCommand } from '../../shared/games/models.ts';
import type { Command } from '../../shared/room/commands.ts';
import type { Session } from '../session/session.ts';
import { activityView, controlsOf } from './views.ts';

const MOST_NAMED = 3;

function nameOf(session: Session, command: Command): string {
  if (isGameCommand(command)) return controlsOf(session).commandName?.(command) ?? msg('your last action');
  if (command.type === 'freeze') return command.frozen ? msg('Freeze players') : msg('Unfreeze players');
  if (command.type === 'start-activity') return activityView(command.activity)?.name() ?? command.activity;
  const names: Partial<Record<Command['type'], string>> = {
    guess: msg('your answer'),
    program: msg('your answer'),
    play: msg('Play'),
    pause: msg('Pause'),
    reset: msg('Reset'),
    undo: msg('Undo'),
    rename: msg('Rename'),
    configure: msg('Settings'),
    'finish-activity': msg('Finish now'),
  };
  return names[command.type] ?? msg('your last action');
}

/** Which of this viewer's commands were lost, in words. Empty if none was. */
export function lostCommands(session: Session): string {
  const named = (isCertain: boolean): string => {
    const lost = session.notices.lost.filter((each) => each.isCertain === isCertain);
    const names = [...new Set(lost.map(({ command }) => nameOf(session, command)))];
    return names.slice(0, MOST_NAMED).join(', ') + (names.length > MOST_NAMED ? ', …' : '');
  };
  const [certain, unknown] = [named(true), named(false)];
  return [
    certain && msg(str`This did not get through: ${certain}.`),
    unknown && msg(str`This got no answer, and may not have happened: ${unknown}.`),
  ]
    .join(' ')
    .trim();
}
