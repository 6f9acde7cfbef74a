import { ACTIVITIES } from '../../shared/activities/registry.ts';
import { GAMES } from '../../shared/games/registry.ts';
import { SCENARIO_LIMITS } from '../../shared/scenario/limits.ts';

const PLUG_IN_LIMITS = [...Object.values(GAMES), ...Object.values(ACTIVITIES)].flatMap(({ limits = {} }) =>
  Object.entries(limits),
);

/** Every limit of a server, at its default. Each is a flag and a variable of `gridroom serve`. */
export const DEFAULT_LIMITS = {
  ...SCENARIO_LIMITS,
  ...Object.fromEntries(PLUG_IN_LIMITS),
  epochsPerSecond: 30,
  messageBytes: 16 * 1024,
  playerCommandsPerSecond: 30,
  playerBurst: 60,
  playerBytesPerHour: 20 * 2 ** 20,
  hostCommandsPerSecond: 500,
  storedBytesPerDay: 512 * 2 ** 20,
  wrongCodesPerMinute: 300,
  roomsPerMinute: 300,
  roomBytesPerHour: 50 * 2 ** 20,
  freeDiskBytes: 200 * 2 ** 20,
  players: 500,
  seats: 2000,
  spectators: 20_000,
  entries: 1_000_000,
  workers: 4,
  /** With two, a second room does not wait for a thread to start while the first is busy. */
  readyWorkers: 2,
  jobsWaiting: 1000,
  jobSeconds: 20,
  jobMemoryBytes: 256 * 2 ** 20,
  backlogBytes: 4 * 2 ** 20,
  handshakeSeconds: 5,
  heartbeatSeconds: 2,
  // Long, for phones that sleep. Clients notice a dead link much sooner, by our heartbeat.
  pingSeconds: 60,
  idleSeconds: 10,
};

/** The limits in force. */
export type Limits = Readonly<typeof DEFAULT_LIMITS>;
