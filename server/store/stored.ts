/** Reads back JSON that we wrote ourselves, and so need not check. This is the server's one leap of faith. */
export function parseStored<Stored>(json: string): Stored {
  return JSON.parse(json);
}
