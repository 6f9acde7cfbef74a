import express, { type ErrorRequestHandler, type Express, type RequestHandler } from 'express';
import { ERROR_STATUS, Refusal } from '../../shared/refusal.ts';
import { asRefusal } from '../failures.ts';
import type { Desk } from '../rooms/desk.ts';
import type { Rooms } from '../rooms/rooms.ts';
import type { Services } from '../services.ts';
import { newRoomRoutes, type Frontage } from './new-rooms.ts';
import { roomRoutes } from './room-routes.ts';

/** What the HTTP side is made of, besides the rooms. */
export interface Site extends Frontage {
  readonly pages: RequestHandler;
  /** Express's `trust proxy`: a number of hops, or a list of addresses and subnets. */
  readonly trustProxy: string | undefined;
}

/** Keys travel in a header and never in a cookie, so a page of any origin may use the API with one. */
const anyOrigin: RequestHandler = (request, response, next) => {
  response.set({
    'Access-Control-Allow-Origin': '*',
    'Access-Control-Allow-Headers': 'Authorization, Content-Type',
    'Access-Control-Allow-Methods': 'GET, POST, DELETE',
    'Cache-Control': 'no-store',
  });
  if (request.method === 'OPTIONS') response.status(204).end();
  else next();
};

/** The HTTP API, the operator's routes and the pages. */
export function createApp(rooms: Rooms, desk: Desk, services: Services, site: Site): Express {
  const { store, metrics, logger } = services;
  const app = express().disable('x-powered-by');
  if (site.trustProxy)
    app.set('trust proxy', /^\d+$/.test(site.trustProxy) ? Number(site.trustProxy) : site.trustProxy);

  app.use((_request, response, next) => {
    response.set('X-Content-Type-Options', 'nosniff');
    next();
  });
  app.get('/healthz', async (_request, response) => {
    await store.check();
    response.json({ status: 'ok' });
  });
  app.get('/metrics', async (_request, response) => {
    response.type(metrics.registry.contentType).send(await metrics.registry.metrics());
  });
  app.use('/api', anyOrigin, newRoomRoutes(rooms, services, site), roomRoutes(rooms, desk, services));
  app.use(site.pages);
  app.use((request) => {
    throw new Refusal('not-found', `There is no route for this ${request.method} request.`);
  });

  const answerError: ErrorRequestHandler = (error: unknown, _request, response, _next) => {
    const isBadPath = error instanceof URIError;
    const refusal = isBadPath
      ? new Refusal('bad-request', 'The address is not well-formed.')
      : asRefusal(error, logger);
    response.status(ERROR_STATUS[refusal.code]).json({ error: refusal });
  };
  return app.use(answerError);
}
