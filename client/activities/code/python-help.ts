import { msg } from '@lit/localize';
import { html, type TemplateResult } from 'lit';
import './python-help.css';

/** What the robot understands in Python. */
export function pythonHelp(): TemplateResult {
  const entries = [
    ['move("east")', msg('One step north, south, east or west.')],
    ['forward()  turn("left")', msg('One step ahead, or a turn to the left or the right.')],
    ['use()', msg('Collects the jewels beside the robot, or recharges at a tree.')],
    [
      'free("east")  safe("ahead")',
      msg('Whether it can go that way, and whether that is also clear of radiation.'),
    ],
    ['beside("jewel")  beside("tree")', msg('Whether there is one beside it.')],
    ['jewels_left()  energy()', msg('How many jewels, and how much energy, are left.')],
    ['position()', msg('Its row and its column.')],
    ['read_map()', msg('A list of rows. Each cell is "free", "water", "tree", "jewel" or "radiation".')],
    ['print(steps)', msg('Shows something below your program.')],
  ];
  return html`<dl class="python-help">
    ${entries.map(
      ([code, what]) =>
        html`<dt translate="no">${code}</dt>
          <dd>${what}</dd>`,
    )}
  </dl>`;
}
