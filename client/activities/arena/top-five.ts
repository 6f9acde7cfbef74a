import { msg } from '@lit/localize';
import { html, nothing, type TemplateResult } from 'lit';
import type { Arena, Rival } from '../../../shared/games/arena/state.ts';
import { nameTag } from '../../components/name-tag.ts';
import type { Session } from '../../session/session.ts';
import { ownerOf, PROGRAM_MARK, ranking, shortName } from './names.ts';
import './top-five.css';

const LISTED = 5;
/** A longer name is shown as it is on the map. */
const LONGEST_NAME = 18;

/** The best five as they stand. The computer's robots are listed among them, and take no place. */
export function topFive(session: Session, arena: Arena): TemplateResult {
  const computers = arena.robots.flatMap((robot) =>
    robot.seat === null ? { robot, score: robot.bag.value, rank: null } : [],
  );
  const lines = [...ranking(session, arena), ...computers].sort((a, b) => b.score - a.score).slice(0, LISTED);
  const names = arena.robots.map((robot) => ownerOf(session, robot).name);
  const row = ({
    robot,
    score,
    rank,
  }: {
    robot: Rival;
    score: number;
    rank: number | null;
  }): TemplateResult => {
    const { name, hue } = ownerOf(session, robot);
    return html`<li>
      <span class="aside">${rank}</span>
      <span class="who">
        ${hue === undefined ? html`<span class="aside">${name}</span>` : nameTag({ name: name.length > LONGEST_NAME ? shortName(name, names) : name, hue })}
        ${robot.isProgram ? html`<small role="img" aria-label=${msg('a program')} title=${msg('a program')}>${PROGRAM_MARK}</small>` : nothing}
      </span>
      <b translate="no">${score}</b>
    </li>`;
  };
  return html`<ol class="top-five" aria-label=${msg('The best five')}>
    ${lines.map(row)}
  </ol>`;
}
