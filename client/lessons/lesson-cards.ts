import { msg, str } from '@lit/localize';
import { html, nothing, type TemplateResult } from 'lit';
import '../board/picture.ts';
import { sketch } from '../board/sketch.ts';
import { GAME_VIEWS } from '../games/registry.ts';
import { BUILT_IN_LESSONS, type BuiltInLesson } from './built-in.ts';
import './lesson-cards.css';

const WEEKS_IN_SIGHT = 2;
const KINDS = { O: 'orca', s: 'sea-lion', '@': 'robot', r: 'red', g: 'green', b: 'blue', T: 'tree' };

/** The built-in lessons, each as a picture with its age and its length. */
export function lessonCards(onChoose: (lesson: BuiltInLesson) => unknown): TemplateResult {
  const card = (lesson: BuiltInLesson): TemplateResult => {
    const { appearance } = GAME_VIEWS[lesson.game];
    const kinds = { ...KINDS, '#': 'water' in appearance.sprites ? 'water' : 'obstacle' };
    const [from, to] = lesson.ages;
    return html`<li>
      <button @click=${() => onChoose(lesson)}>
        <gr-picture .scene=${sketch(appearance, kinds, lesson.picture, [])}></gr-picture>
        <b>${lesson.title()}</b>
        <span class="aside">${lesson.blurb()}</span>
        <small
          >${lesson.week ? html`${msg(str`Course, week ${lesson.week}`)}<br />` : nothing}${msg(str`Ages ${from}–${to}`)}
          · ${msg(str`${lesson.minutes} min`)}</small
        >
      </button>
    </li>`;
  };
  const isLater = ({ week = 0 }: BuiltInLesson): boolean => week > WEEKS_IN_SIGHT;
  return html`<ul class="lesson-cards">
      ${BUILT_IN_LESSONS.filter((lesson) => !isLater(lesson)).map(card)}
    </ul>
    <details class="later-weeks">
      <summary>${msg('The rest of the course: real Python, week by week')}</summary>
      <ul class="lesson-cards">
        ${BUILT_IN_LESSONS.filter(isLater).map(card)}
      </ul>
    </details>`;
}
