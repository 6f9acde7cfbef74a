import { createHash } from 'node:crypto';
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { Router, type RequestHandler } from 'express';
import helmet from 'helmet';
import sirv from 'sirv';

/** One document is all the pages. They stand at one depth, so its relative links work under any prefix. */
const PAGE_PATHS = ['/', '/join', '/host', '/play', '/screen', '/watch'];

const YEAR_SECONDS = 365 * 24 * 60 * 60;

/** The one inline style that is allowed. Blockly hides parts of its blocks with it. */
const HIDING_STYLE = `'sha256-${createHash('sha256').update('display: none;').digest('base64')}'`;

function policyFor(path: string): RequestHandler {
  // The spectators' page never writes, whatever key it is given, so it alone may be framed.
  const isFramable = path === '/watch';
  return helmet({
    contentSecurityPolicy: {
      useDefaults: false,
      directives: {
        defaultSrc: ["'none'"],
        scriptSrc: ["'self'"],
        styleSrc: ["'self'", "'unsafe-hashes'", HIDING_STYLE],
        imgSrc: ["'self'", 'data:'],
        // The home page fetches the scenario URL that its user gives.
        connectSrc: path === '/' ? ["'self'", 'http:', 'https:'] : ["'self'"],
        baseUri: ["'none'"],
        formAction: ["'self'"],
        frameAncestors: isFramable ? ['*'] : ["'none'"],
      },
    },
    xFrameOptions: isFramable ? false : { action: 'deny' },
    crossOriginResourcePolicy: { policy: isFramable ? 'cross-origin' : 'same-origin' },
    // These three assume HTTPS, which a classroom's LAN does not have, and which is a proxy's to declare.
    strictTransportSecurity: false,
    crossOriginOpenerPolicy: false,
    originAgentCluster: false,
  });
}

/** Serves the built pages from a folder. Assets are named by their content, and so are cached for good. */
export function builtPages(folder: string): Router {
  const index = join(folder, 'index.html');
  if (!existsSync(index)) throw new Error('The pages have not been built. Run "npm run build".');
  const [document, gzipped] = [readFileSync(index), readFileSync(`${index}.gz`)];
  const router = Router({ strict: true, caseSensitive: true });
  for (const path of PAGE_PATHS) {
    router.get(path, policyFor(path), (request, response) => {
      response.type('html').set('Cache-Control', 'no-cache').vary('Accept-Encoding');
      if (request.acceptsEncodings('gzip')) response.set('Content-Encoding', 'gzip').send(gzipped);
      else response.send(document);
    });
    // The Retry button of a page whose scripts did not load. Unlike a link, a form's POST loads again with the fragment.
    router.post(path, (request, response) => response.redirect(303, `.${request.url}`));
  }
  const assets = { maxAge: YEAR_SECONDS, immutable: true, gzip: true, brotli: true, extensions: [] };
  router.use('/assets', sirv(join(folder, 'assets'), assets));
  return router;
}
