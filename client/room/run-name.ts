import { msg, str } from '@lit/localize';
import type { Run } from '../../shared/protocol/api.ts';
import type { RoomState } from '../../shared/room/state.ts';
import { GAME_VIEWS } from '../games/registry.ts';

/** What an earlier run is called, on the chart and on the timeline: its number, and what sets it apart from the present one. */
export function runName(
  { run, game, origin, firstTurn, turn, differences, branch }: Run,
  room: RoomState,
): string {
  const { appearance } = GAME_VIEWS[game];
  const figures = Object.entries(differences).map(
    ([name, value]) => `${appearance.numberName?.(name) ?? name} ${value}`,
  );
  const isOnOtherBoard = origin !== room.origin && figures.length === 0;
  return [
    msg(str`Run ${run}`),
    game !== room.board.game && appearance.name(),
    game === room.board.game && isOnOtherBoard && msg('another board'),
    ...figures,
    game === room.board.game &&
      firstTurn !== room.firstTurn &&
      msg(str`from ${appearance.turnName(firstTurn)}`),
    branch && msg(str`as run ${branch.run} until ${appearance.turnName(branch.turn)}`),
    figures.length === 0 && msg(str`to ${appearance.turnName(turn)}`),
  ]
    .filter(Boolean)
    .join(' · ');
}
