// Passes messages through the two functions that the WebAssembly module exports.

import { LENGTH_BYTES } from "./message.ts";

interface Exports {
  memory: WebAssembly.Memory;
  make_room(length: number): number;
  answer(): number;
}

export type Answerer = (message: Uint8Array) => Uint8Array<ArrayBuffer>;

export function instantiate(module: WebAssembly.Module): Answerer {
  const core = new WebAssembly.Instance(module).exports as unknown as Exports;
  return (message) => {
    // Either call may grow the memory, which replaces its buffer.
    const room = core.make_room(message.length) >>> 0;
    new Uint8Array(core.memory.buffer).set(message, room);
    const reply = core.answer() >>> 0;
    const length = new DataView(core.memory.buffer).getUint32(reply, true);
    return new Uint8Array(core.memory.buffer, reply + LENGTH_BYTES, length).slice();
  };
}
