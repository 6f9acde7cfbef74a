import '@fontsource-variable/nunito/wght.css';
import './styles/tokens.css';
import './styles/controls.css';
import './styles/layout.css';
import { prepareBrowser } from './browser/support.ts';
import { startLanguage } from './locales/language.ts';
import { ownSeat } from './browser/own-seat.ts';
import { manageFocus } from './browser/focus.ts';
import { ignoreSecondClicks } from './browser/double-clicks.ts';

/** Takes the seat and connects while the page loads, where each would otherwise wait for the one before. */
async function playersPage(): Promise<{ default: new () => HTMLElement }> {
  const seat = ownSeat();
  seat.catch(() => {});
  const connecting = import('./pages/player-connection.ts').then(({ connectEarly }) => connectEarly(seat));
  const [page] = await Promise.all([import('./pages/player.ts'), connecting]);
  seat.then(page.loadControls, () => {});
  return page;
}

const PAGES: Readonly<Record<string, () => Promise<{ default: new () => HTMLElement }>>> = {
  host: () => import('./pages/host.ts'),
  class: () => import('./pages/class.ts'),
  play: playersPage,
  join: playersPage,
  owner: () => import('./pages/owner.ts'),
  screen: () => import('./pages/screen.ts'),
  watch: () => import('./pages/watch.ts'),
};

async function showPage(): Promise<void> {
  await prepareBrowser();
  const name = location.pathname.slice(location.pathname.lastIndexOf('/') + 1);
  const load = PAGES[name] ?? (() => import('./pages/home.ts'));
  const [{ default: Page }] = await Promise.all([load(), startLanguage()]);
  // The script waits neither for the style nor for the rest of the document, so that a seat is asked for sooner.
  if (document.readyState === 'loading')
    await new Promise((resolve) => addEventListener('DOMContentLoaded', resolve));
  const page = new Page();
  page.className = 'page';
  document.querySelector('#not-loaded')?.replaceWith(page);
}

// A mail program may have encoded the "#", which leaves the key in the query.
if (/%(25)?23/.test(location.search)) history.replaceState(null, '', location.href.replace(/%(25)?23/, '#'));
// A renewed link differs from the old one only in its fragment, which by itself loads nothing.
addEventListener('hashchange', () => location.reload());
document.documentElement.classList.toggle('framed', top !== self);
ignoreSecondClicks();
manageFocus();

showPage().catch((error: unknown) => {
  console.error(error);
  document.querySelector('#not-loaded')?.classList.add('failed');
});
