// A machine on a page. At each refresh of the display it tells the core the time and what the
// player did; the core decides how many frames are due, so the pace is right at any refresh rate.

import { Closed, type Core } from "../core/core.ts";
import type { Input, Tick } from "../core/protocol.ts";
import { button, find, messageOf, part, setText } from "../ui/dom.ts";
import { relabel } from "../ui/icons.ts";
import { Display } from "./display.ts";
import { Keyboard } from "./keyboard.ts";
import { Speaker } from "./speaker.ts";
import { type Hands, Sticks, whileHeld } from "./sticks.ts";

const REWIND_KEY = "PageUp";

export class Console {
  readonly display = new Display(find("picture", HTMLCanvasElement));
  onTick: (tick: Tick) => void = () => {};
  private core: Core | undefined;
  private inputs: Input[] = [];
  private isAnswerDue = false;
  private isRewinding = false;
  private readonly field = find("keys", HTMLTextAreaElement);
  private readonly keyboard = new Keyboard(this.field, (input) => this.send(input));
  private readonly speaker = new Speaker();
  private readonly sticks = new Sticks(part("stick"), part("fire"), () => this.readHands());
  private hands: Hands = this.sticks.read();

  constructor() {
    this.wireButtons();
    this.field.addEventListener("keydown", (event) => this.hotkey(event));
    this.field.addEventListener("keyup", ({ key }) => key === REWIND_KEY && this.rewind(false));
    this.field.addEventListener("blur", () => this.rewind(false));
    part("screen").addEventListener("mousedown", (event) => {
      event.preventDefault();
      this.focus();
    });
    const refresh = (milliseconds: number): void => {
      requestAnimationFrame(refresh);
      this.readHands();
      if (this.core && !this.isAnswerDue) void this.tick(this.core, milliseconds / 1000);
    };
    requestAnimationFrame(refresh);
  }

  /** Shows the machine of a core that has been started. */
  attach(core: Core): void {
    this.core = core;
    this.inputs = [{ stick: this.hands.stick }];
    this.isAnswerDue = false;
    void this.tick(core, performance.now() / 1000);
  }

  focus(): void {
    this.field.focus({ preventScroll: true });
  }

  send(input: Input): void {
    if (this.core) this.inputs.push(input);
  }

  private async tick(core: Core, seconds: number): Promise<void> {
    this.isAnswerDue = true;
    try {
      const request = { seconds, inputs: this.inputs.splice(0), rate: this.speaker.rate };
      const { value, attachment } = await core.exchange("tick", request);
      if (core !== this.core) return;
      this.isAnswerDue = false;
      this.show(value, attachment);
    } catch (error) {
      if (!(error instanceof Closed)) setText(part("notice"), messageOf(error));
    }
  }

  private show(tick: Tick, attachment: Uint8Array<ArrayBuffer>): void {
    const soundBytes = tick.samples * Float32Array.BYTES_PER_ELEMENT;
    this.speaker.play(new Float32Array(attachment.slice(0, soundBytes).buffer));
    const { dataset } = part("screen");
    if (tick.text !== null) {
      this.display.show(attachment.subarray(soundBytes));
      setText(part("screen-text"), tick.text);
      if (dataset.frame === undefined) performance.mark("first frame");
      dataset.frame = `${tick.frame}`;
    }
    setText(part("notice"), tick.notice);
    relabel(button("pause"), tick.paused ? "play" : "pause", tick.paused ? "Continue" : "Pause");
    this.onTick(tick);
  }

  private readHands(): void {
    const [before, now] = [this.hands, this.sticks.read()];
    this.hands = now;
    if (JSON.stringify(now.stick) !== JSON.stringify(before.stick)) {
      this.send({ stick: now.stick });
    }
    if (now.pause && !before.pause) this.send("pause");
    if (now.rewind !== before.rewind) this.rewind(now.rewind);
  }

  private rewind(held: boolean): void {
    if (held !== this.isRewinding) this.send({ rewind: held });
    this.isRewinding = held;
  }

  private toggleSound(): void {
    const isMuted = !this.speaker.isMuted;
    this.speaker.isMuted = isMuted;
    relabel(button("mute"), isMuted ? "muted" : "sound", isMuted ? "Turn sound on" : "Mute");
  }

  private hotkey(event: KeyboardEvent): void {
    const actions: Record<string, () => void> = {
      "Ctrl+p": () => this.send("pause"),
      "Ctrl+r": () => this.send("restart"),
      F9: () => this.toggleSound(),
      [REWIND_KEY]: () => this.rewind(true),
    };
    const action = actions[(event.ctrlKey && !event.altKey ? "Ctrl+" : "") + event.key];
    if (!action) return;
    event.preventDefault();
    if (!event.repeat) action();
  }

  private wireButtons(): void {
    button("pause").onclick = () => this.send("pause");
    button("restart").onclick = () => this.send("restart");
    button("mute").onclick = () => this.toggleSound();
    button("type").onclick = () => {
      const shows = this.keyboard.toggleOnScreen();
      button("type").ariaPressed = `${shows}`;
      part("extra-keys").hidden = !shows;
    };
    button("full").hidden = !document.fullscreenEnabled;
    button("full").onclick = async () => {
      await (document.fullscreenElement
        ? document.exitFullscreen()
        : part("console").requestFullscreen());
      this.focus();
    };

    const rewind = button("rewind");
    whileHeld(rewind, (event) => this.rewind(event !== undefined));
    rewind.onkeydown = ({ key }) => this.rewind(key === " " || key === "Enter");
    rewind.onkeyup = rewind.onblur = () => this.rewind(false);

    for (const extra of part("extra-keys").querySelectorAll("button")) {
      extra.onclick = () => this.send({ tap: extra.value });
    }
    // A click leaves the keys with the machine, or Space would press the button again.
    for (const each of part("console").querySelectorAll("button")) {
      each.addEventListener("mousedown", (event) => {
        event.preventDefault();
        this.focus();
      });
    }
  }
}
