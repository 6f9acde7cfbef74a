import type { Request, RequestHandler, Response } from 'express';
import { CODE_ALPHABET, CODE_LENGTH } from '../../shared/protocol/links.ts';

const WORDS = {
  en: {
    missing: 'There is no page at this address. The link may have been cut short.',
    notAPage: 'This address is for programs, and has no page.',
    home: 'Join with a code',
  },
  it: {
    missing: 'A questo indirizzo non c’è nessuna pagina. Forse il link è stato troncato.',
    notAPage: 'Questo indirizzo è per i programmi e non ha una pagina.',
    home: 'Entra con un codice',
  },
  pt: {
    missing: 'Não há nenhuma página neste endereço. Talvez o link tenha sido cortado.',
    notAPage: 'Este endereço é para programas e não tem página.',
    home: 'Entrar com um código',
  },
};
const LANGUAGES = ['en', 'it', 'pt'] as const;

const STYLE =
  'body{font:1.2rem/1.4 system-ui,sans-serif;max-width:28rem;margin:20vh auto;padding:1rem;text-align:center}';
const DAMAGED_PAGE = /^\/+(join|host|play|screen|watch|owner)(?:\/?%23([\w.-]*))?(?:\W|%\w\w)*$/i;
const BARE_CODE = new RegExp(`^/(?:join/)?([${CODE_ALPHABET}]{${CODE_LENGTH}})/?$`, 'i');

/** The way from a request's path back to the home page. It is relative, so that it works under any prefix. */
function pathHome({ path }: Request): string {
  return '../'.repeat(path.split('/').length - 2) || './';
}

/** Whether a person has opened this address in a browser. Java, too, asks for HTML first, but never for XHTML. */
export function isFromPerson(request: Request): boolean {
  const accepted = request.get('accept') ?? '';
  return accepted.includes(request.path.startsWith('/api/') ? 'application/xhtml+xml' : 'text/html');
}

/** Sends a link that a chat program or a typist has changed on to the page that was meant. */
export const mendLinks: RequestHandler = (request, response, next) => {
  const [, page, key] = DAMAGED_PAGE.exec(request.path) ?? [];
  const code = BARE_CODE.exec(request.path)?.[1];
  const isHome = /^\/(\W|%\w\w)+$/.test(request.path);
  if (request.method !== 'GET' || !(page || code || isHome)) return next();
  const query = /\?.*/.exec(request.url)?.[0] ?? '';
  const meant = page ? `${page.toLowerCase()}${query}${key ? `#${key}` : ''}` : code ? `join#${code}` : '';
  response.redirect(pathHome(request) + meant);
};

/** Answers a person's browser with a sentence and a way on, where a program would get JSON. */
export function sendErrorPage(request: Request, response: Response): void {
  const accepted = request.acceptsLanguages(...LANGUAGES);
  const language = LANGUAGES.find((code) => code === accepted) ?? 'en';
  const words = WORDS[language];
  response
    .set('Content-Security-Policy', "default-src 'none';style-src 'unsafe-inline'")
    .type('html')
    .send(
      `<!doctype html><html lang="${language}"><meta charset="utf-8"><title>Gridroom</title>` +
        '<meta name="viewport" content="width=device-width"><meta name="color-scheme" content="light dark">' +
        `<style>${STYLE}</style><main><h1>Gridroom</h1><p>${request.path.startsWith('/api/') ? words.notAPage : words.missing}</p>` +
        `<p><a href="${pathHome(request)}">${words.home}</a></p></main></html>`,
    );
}
