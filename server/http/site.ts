import type { Request } from 'express';
import { shareAddresses, type Addresses } from '../../shared/protocol/addresses.ts';

/** How a server is seen from outside. */
export interface SiteOptions {
  readonly addresses: () => Addresses;
  /** If there is one, only its holder may make rooms. */
  readonly operatorKey: string | undefined;
}

/** The address that links carry in the answer to a request. */
export function addressFor(request: Request, site: SiteOptions): string {
  const isProxied = request.ips.length > 0;
  const prefix = (isProxied ? request.get('x-forwarded-prefix') : undefined) ?? '';
  const own = `${request.protocol}://${request.host}${prefix.replace(/\/$/, '')}/`;
  return shareAddresses(own, site.addresses())[0] ?? '';
}
