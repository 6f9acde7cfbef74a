/** The address that this page was served from, with any prefix. Ends in a slash. */
export const OWN_ADDRESS = new URL('.', location.href).href;

/** An address as someone would type it. */
export function shortAddress(address: string): string {
  return address.replace(/^https?:\/\/|\/$/g, '');
}
