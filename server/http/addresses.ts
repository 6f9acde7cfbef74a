import { isIPv6 } from 'node:net';
import type { NetworkInterfaceInfo } from 'node:os';
import ipaddr from 'ipaddr.js';
import { reachOf } from '../../shared/protocol/addresses.ts';

/** The machine's network interfaces, as `os.networkInterfaces` lists them. */
export type Interfaces = NodeJS.Dict<
  readonly Pick<NetworkInterfaceInfo, 'address' | 'family' | 'internal'>[]
>;

/** Bridges, tunnels and virtual machines' adapters, which a phone on the Wi-Fi cannot reach. */
const VIRTUAL = /docker|^br-|bridge|veth|virbr|vmnet|vmware|vbox|virtual|^u?tun|^tap|^wg|tailscale|^zt/i;

/** The address of a server on one host and port. */
export function addressOf(host: string, port: number): string {
  return `http://${isIPv6(host) ? `[${host}]` : host}:${port}/`;
}

/** Whether a server that listens here listens on every interface. */
export function isEverywhere(host: string): boolean {
  return host === '0.0.0.0' || host === '::';
}

/** Where other devices can reach a server, the likeliest address first. None if it listens on loopback. */
export function lanAddresses(host: string, port: number, interfaces: Interfaces): string[] {
  if (!isEverywhere(host))
    return [addressOf(host, port)].filter((address) => reachOf(address) !== 'this-machine');
  return Object.entries(interfaces)
    .flatMap(([name, infos = []]) => infos.map((info) => ({ ...info, isVirtual: VIRTUAL.test(name) })))
    .filter(
      ({ family, internal, address }) =>
        family === 'IPv4' && !internal && ipaddr.parse(address).range() !== 'linkLocal',
    )
    .sort((a, b) => Number(a.isVirtual) - Number(b.isVirtual))
    .map(({ address }) => addressOf(address, port));
}
