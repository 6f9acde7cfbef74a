/** The build makes this, in `.config/recordings.ts`. */
declare module 'virtual:recordings' {
  const recordings: Record<
    import('../../shared/games/models.ts').GameName,
    import('../../shared/protocol/replay.ts').PackedReplay & {
      /** Whether it is a game to watch, which a room that is made with one click begins by playing. */
      readonly playsItself: boolean;
    }
  >;
  export default recordings;
}
