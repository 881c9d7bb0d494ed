// The Rust core, in a thread of its own, so that nothing a program does can freeze the page.

import { decode, encode } from "./message.ts";
import type { Arguments, Call, Reply, Result } from "./protocol.ts";

/** The bundled text of `worker.ts`, which the build supplies. */
declare const WORKER_SCRIPT: string;

const workerUrl = URL.createObjectURL(new Blob([WORKER_SCRIPT], { type: "text/javascript" }));

/** What a call ends in when its core is no longer wanted. */
export class Closed extends Error {}

interface Caller {
  resolve(reply: Uint8Array<ArrayBuffer>): void;
  reject(reason: Error): void;
}

export class Core {
  private readonly worker = new Worker(workerUrl);
  private readonly callers: Caller[] = [];
  private end: Error | undefined;
  private readonly started: Promise<void>;

  /** Given a promise, the thread starts while the module is still being compiled. */
  constructor(module: WebAssembly.Module | Promise<WebAssembly.Module>) {
    this.worker.onmessage = ({ data }) => this.callers.shift()?.resolve(data);
    this.worker.onerror = (event) => {
      event.preventDefault();
      this.close(new Error(`plus4 has failed inside (${event.message}).`));
    };
    this.started = Promise.resolve(module).then((ready) => this.worker.postMessage(ready));
  }

  get isOpen(): boolean {
    return this.end === undefined;
  }

  async call<C extends Call>(call: C, values: Arguments<C>): Promise<Result<C>> {
    return (await this.exchange(call, values)).value;
  }

  /** A call that takes or gives bytes too. */
  async exchange<C extends Call>(
    call: C,
    values: Arguments<C>,
    attachment?: Uint8Array,
  ): Promise<Reply<C>> {
    await this.started;
    if (this.end) throw this.end;
    const message = encode(call, values, attachment);
    this.worker.postMessage(message, [message.buffer]);
    return decode(await new Promise((resolve, reject) => this.callers.push({ resolve, reject })));
  }

  /** Ends the thread at once, whatever it is doing. */
  close(reason: Error = new Closed()): void {
    this.end ??= reason;
    this.worker.terminate();
    for (const caller of this.callers.splice(0)) caller.reject(reason);
  }
}
