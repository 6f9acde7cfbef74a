/** Who is connected to a room, through one server or through all. */
export interface Attendance {
  readonly online: readonly string[];
  /** The online seats that have confirmed the latest entries. */
  readonly current: readonly string[];
  readonly spectators: number;
  readonly hosts: number;
}

/** An empty room. */
export const NOBODY: Attendance = { online: [], current: [], spectators: 0, hosts: 0 };

/** Adds up servers. A seat with tabs on two of them counts once. */
export function together(parts: readonly Attendance[]): Attendance {
  return {
    online: [...new Set(parts.flatMap(({ online }) => online))].sort(),
    current: [...new Set(parts.flatMap(({ current }) => current))].sort(),
    spectators: parts.reduce((sum, { spectators }) => sum + spectators, 0),
    hosts: parts.reduce((sum, { hosts }) => sum + hosts, 0),
  };
}
