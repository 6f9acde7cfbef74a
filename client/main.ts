import './styles/tokens.css';
import './styles/controls.css';
import './styles/layout.css';
import { startLanguage } from './locales/language.ts';

const PAGES: Readonly<Record<string, () => Promise<{ default: new () => HTMLElement }>>> = {
  host: () => import('./pages/host.ts'),
  play: () => import('./pages/player.ts'),
  join: () => import('./pages/player.ts'),
  screen: () => import('./pages/screen.ts'),
  watch: () => import('./pages/watch.ts'),
};

const name = location.pathname.slice(location.pathname.lastIndexOf('/') + 1);
const load = PAGES[name] ?? (() => import('./pages/home.ts'));

// A renewed link differs from the old one only in its fragment, which by itself loads nothing.
addEventListener('hashchange', () => location.reload());

void Promise.all([load(), startLanguage()]).then(([{ default: Page }]) => document.body.append(new Page()));
