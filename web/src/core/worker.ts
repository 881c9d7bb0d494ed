// A thread with one core in it. Its first message is the module, and it answers the rest in order.

import { type Answerer, instantiate } from "./instance.ts";

let answer: Answerer | undefined;

self.onmessage = ({ data }: MessageEvent<WebAssembly.Module | Uint8Array>): void => {
  if (data instanceof WebAssembly.Module) {
    answer = instantiate(data);
  } else if (answer) {
    const reply = answer(data);
    postMessage(reply, { transfer: [reply.buffer] });
  }
};
