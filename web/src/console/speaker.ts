// Plays each tick's samples straight after those of the tick before.

/** How far ahead of the clock sound starts, in seconds, so that a late tick leaves no gap. */
const LEAD = 0.06;
/** The display's clock and the sound card's drift apart; any more delay than this is dropped. */
const LONGEST_QUEUE = 0.25;

export class Speaker {
  isMuted = false;
  private context: AudioContext | undefined;
  /** Where the queued sound ends, in samples of the context's clock. */
  private end = 0;

  constructor() {
    // A browser lets sound start only in answer to one of these.
    for (const gesture of ["keydown", "pointerup", "touchend"]) {
      addEventListener(gesture, () => this.wake(), { capture: true });
    }
  }

  /** The rate at which to make samples, while there is any point in making them. */
  get rate(): number | null {
    return this.context?.state === "running" && !this.isMuted ? this.context.sampleRate : null;
  }

  play(samples: Float32Array<ArrayBuffer>): void {
    if (!this.context || samples.length === 0) return;
    const { sampleRate, currentTime, destination } = this.context;
    const queued = this.end / sampleRate - currentTime;
    if (queued > LONGEST_QUEUE) return;
    if (queued <= 0) this.end = Math.ceil((currentTime + LEAD) * sampleRate);
    const buffer = new AudioBuffer({ length: samples.length, sampleRate });
    buffer.copyToChannel(samples, 0);
    const source = new AudioBufferSourceNode(this.context, { buffer });
    source.connect(destination);
    source.start(this.end / sampleRate);
    this.end += samples.length;
  }

  private wake(): void {
    this.context ??= new AudioContext({ latencyHint: "interactive" });
    if (this.context.state !== "running") void this.context.resume();
  }
}
