import ipaddr from 'ipaddr.js';

/** Where a server can be reached, as far as it knows. Each address ends in a slash. */
export interface Addresses {
  /** What the operator has said. */
  readonly published: string | null;
  /** One for each network interface that the server listens on, the likeliest first. */
  readonly lan: readonly string[];
}

/** How far an address reaches. Names are judged by the endings that are reserved for local use. */
export function reachOf(address: string): 'this-machine' | 'this-network' | 'anywhere' {
  const [, bracketed, plain] = /^\w+:\/\/(?:\[([^\]]*)\]|([^:/]*))/.exec(address) ?? [];
  const host = bracketed ?? plain ?? '';
  if (ipaddr.isValid(host)) {
    const range = ipaddr.process(host).range();
    if (range === 'loopback' || range === 'unspecified') return 'this-machine';
    return range === 'unicast' ? 'anywhere' : 'this-network';
  }
  if (/(?:^|\.)localhost$/.test(host)) return 'this-machine';
  return /^[^.]+$|\.(?:local|lan|internal|test)$/.test(host) ? 'this-network' : 'anywhere';
}

/** The addresses that links may carry for someone who browses at `own`. Never empty; the best comes first. */
export function shareAddresses(own: string, { published, lan }: Addresses): readonly string[] {
  if (published) return [published];
  return reachOf(own) === 'this-machine' && lan.length > 0 ? lan : [own];
}
