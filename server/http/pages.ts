import { createHash } from 'node:crypto';
import { existsSync, readFileSync } from 'node:fs';
import { extname, join } from 'node:path';
import express, { Router, type RequestHandler } from 'express';
import helmet from 'helmet';
import { PREVIEW_PICTURE, withLinkPreview } from './link-preview.ts';
import { addressFor, type SiteOptions } from './site.ts';

/** One document is all the pages. They stand at one depth, so its relative links work under any prefix. */
const PAGE_PATHS = ['/', '/join', '/host', '/class', '/play', '/screen', '/watch', '/owner'];

const YEAR_MS = 365 * 24 * 60 * 60 * 1000;

/** The build leaves a compressed copy of every asset in each of these encodings. The smaller comes first, and a zip has only gzip. */
const ENCODINGS = [
  { name: 'br', suffix: '.br' },
  { name: 'gzip', suffix: '.gz' },
];

/** The one inline style that is allowed. Blockly hides parts of its blocks with it. */
const HIDING_STYLE = `'sha256-${createHash('sha256').update('display: none;').digest('base64')}'`;

/** A worker goes by the policy of its own script. That of Python may compile its engine, and do nothing else. */
const ASSET_POLICY = "default-src 'none'; script-src 'self' 'wasm-unsafe-eval'";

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
        fontSrc: ["'self'"],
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

/** Assets are named by their content, and so are cached for good. */
function assetsIn(root: string): RequestHandler<{ file: string }> {
  const encodings = ENCODINGS.filter(({ suffix }) => existsSync(join(root, `../index.html${suffix}`)));
  return (request, response, next) => {
    const { file } = request.params;
    const encoding = encodings.find(({ name }) => request.acceptsEncodings(name));
    const headers = encoding && { 'Content-Encoding': encoding.name };
    const options = { root, headers, maxAge: YEAR_MS, immutable: true };
    response.type(extname(file)).vary('Accept-Encoding').set('Content-Security-Policy', ASSET_POLICY);
    response.sendFile(file + (encoding?.suffix ?? ''), options, (error?: Error & { status?: number }) => {
      if (!error) return;
      if (response.headersSent) return void response.destroy();
      for (const header of ['Content-Type', 'Content-Encoding', 'Content-Length', 'Cache-Control', 'ETag'])
        response.removeHeader(header);
      if (error.status === 412 || error.status === 416) response.status(error.status).end();
      else next();
    });
  };
}

/** Serves the built pages from a folder. */
export function builtPages(folder: string, site: SiteOptions): Router {
  const index = join(folder, 'index.html');
  if (!existsSync(index)) throw new Error('The pages have not been built. Run "npm run build".');
  const [document, gzipped] = [readFileSync(index), readFileSync(`${index}.gz`)];
  const router = Router({ strict: true, caseSensitive: true });
  for (const path of PAGE_PATHS) {
    router.get(path, policyFor(path), (request, response) => {
      response.type('html').set('Cache-Control', 'no-cache').vary('Accept-Encoding');
      if (path === '/watch')
        response.send(
          withLinkPreview(String(document), addressFor(request, site), 'activity' in request.query),
        );
      else if (request.acceptsEncodings('gzip')) response.set('Content-Encoding', 'gzip').send(gzipped);
      else response.send(document);
    });
    // The Retry button of a page whose scripts did not load. Unlike a link, a form's POST loads again with the fragment.
    router.post(path, (request, response) => response.redirect(303, `.${request.url}`));
  }
  router.get(`/${PREVIEW_PICTURE.file}`, express.static(folder));
  router.get('/assets/:file', assetsIn(join(folder, 'assets')));
  return router;
}
