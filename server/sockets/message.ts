import type { ServerEvents } from '../../shared/protocol/events.ts';

const FINAL_TEXT_FRAME = 0x81;

function frameOf(text: string): Buffer {
  const length = Buffer.byteLength(text);
  const header = length < 126 ? 2 : length < 65_536 ? 4 : 10;
  const frame = Buffer.allocUnsafe(header + length);
  frame[0] = FINAL_TEXT_FRAME;
  frame[1] = header === 2 ? length : header === 4 ? 126 : 127;
  if (header === 4) frame.writeUInt16BE(length, 2);
  if (header === 10) frame.writeBigUInt64BE(BigInt(length), 2);
  frame.write(text, header);
  return frame;
}

/** One socket.io packet, encoded once however many viewers get it. */
export class Message {
  #frame: Buffer | undefined;

  /** `packet` is what socket.io's own encoder makes of it, on the main namespace. */
  constructor(readonly packet: string) {}

  static of<Event extends keyof ServerEvents>(
    event: Event,
    ...args: Parameters<ServerEvents[Event]>
  ): Message {
    return new Message(`2${JSON.stringify([event, ...args])}`);
  }

  /** The packet as an engine.io message inside a WebSocket frame. */
  get frame(): Buffer {
    return (this.#frame ??= frameOf(`4${this.packet}`));
  }
}
