import { configureLocalization } from '@lit/localize';
import { chosenLanguage } from '../browser/storage.ts';

/** Each language, by the name that it has for itself. */
export const LANGUAGES: Readonly<Record<string, string>> = { en: 'English', it: 'Italiano', pt: 'Português' };

const { getLocale, setLocale } = configureLocalization({
  sourceLocale: 'en',
  targetLocales: ['it', 'pt'],
  loadLocale: (locale) => import(`./generated/${locale}.ts`),
});

/** The code of the language that the page is in. */
export const language = getLocale;

async function show(code: string): Promise<void> {
  try {
    await setLocale(code);
    document.documentElement.lang = code;
  } catch {
    // Its words could not be fetched, and the page is better in the wrong language than blank.
  }
}

/** Switches the page to a language, and keeps to it from now on. */
export function chooseLanguage(code: string): Promise<void> {
  chosenLanguage.set(code);
  return show(code);
}

/** Loads the language that was chosen, or else the first of the browser's that we have. */
export function startLanguage(): Promise<void> {
  // The projector's tab follows the host's.
  chosenLanguage.watch(() => void show(chosenLanguage.get() || language()));
  const wishes = [chosenLanguage.get(), ...navigator.languages.map((tag) => tag.slice(0, 2))];
  return show(wishes.find((code) => Object.hasOwn(LANGUAGES, code)) ?? 'en');
}
