import cors from 'cors';
import express, { type ErrorRequestHandler, type Express, type RequestHandler } from 'express';
import { ERROR_STATUS, Refusal } from '../../shared/refusal.ts';
import type { CommandPipeline } from '../rooms/command-pipeline.ts';
import type { Rooms } from '../rooms/rooms.ts';
import { asRefusal } from '../services/logger.ts';
import type { Services } from '../services/services.ts';
import { contentRoutes } from './content-routes.ts';
import { doorRoutes } from './door-routes.ts';
import { isFromPerson, mendLinks, sendErrorPage } from './lost-visitors.ts';
import { newRoomRoutes } from './new-rooms.ts';
import { ownerRoutes } from './owner-routes.ts';
import { resultsRoutes } from './results-routes.ts';
import { roomRoutes } from './room-routes.ts';
import { seatRoutes } from './seat-routes.ts';
import type { SiteOptions } from './site.ts';
import { Uploads } from './uploads.ts';

/** What the HTTP side is made of, besides the rooms. */
export interface Site extends SiteOptions {
  readonly pages: RequestHandler;
  /** Express's `trust proxy`: a number of hops, or a list of addresses and subnets. */
  readonly trustProxy: string | undefined;
}

/** Keys travel in a header and never in a cookie, so a page of any origin may use the API with one. */
const anyOrigin = cors({
  methods: ['GET', 'POST', 'PUT', 'PATCH', 'DELETE'],
  allowedHeaders: ['Authorization', 'Content-Type'],
});

function withHeader(name: string, value: string): RequestHandler {
  return (_request, response, next) => {
    response.set(name, value);
    next();
  };
}

/** The HTTP API, the operator's routes and the pages. */
export function createApp(rooms: Rooms, commands: CommandPipeline, services: Services, site: Site): Express {
  const { store, metrics, logger } = services;
  const uploads = new Uploads(services);
  const app = express().disable('x-powered-by');
  if (site.trustProxy)
    app.set('trust proxy', /^\d+$/.test(site.trustProxy) ? Number(site.trustProxy) : site.trustProxy);

  app.use(withHeader('X-Content-Type-Options', 'nosniff'));
  app.get('/healthz', async (_request, response) => {
    await store.check();
    response.json({ status: 'ok' });
  });
  // Only in this spelling, which is the one that a proxy is told to block. Express would ignore case.
  app.get(/^\/metrics\/?$/, async (_request, response) => {
    response.type(metrics.registry.contentType).send(await metrics.registry.metrics());
  });
  app.use(
    '/api',
    withHeader('Cache-Control', 'no-store'),
    anyOrigin,
    newRoomRoutes(rooms, uploads, services, site),
    roomRoutes(rooms, commands, services, site),
    contentRoutes(rooms, commands, uploads, services),
    seatRoutes(rooms, commands, services, site),
    doorRoutes(rooms, commands, services),
    resultsRoutes(rooms, services),
    ownerRoutes(services),
  );
  app.use(site.pages, mendLinks);
  app.use((request) => {
    throw new Refusal('not-found', `There is no route for this ${request.method} request.`);
  });

  const answerError: ErrorRequestHandler = (error: unknown, request, response, _next) => {
    const isBadPath = error instanceof URIError;
    const refusal = isBadPath
      ? new Refusal('bad-request', 'The address is not well-formed.')
      : asRefusal(error, logger);
    response.status(ERROR_STATUS[refusal.code]).vary('Accept');
    if (isFromPerson(request) && request.path !== '/healthz') sendErrorPage(request, response);
    else response.json({ error: refusal });
  };
  return app.use(answerError);
}
