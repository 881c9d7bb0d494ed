// The keyboard. Keys go to the core by what they say, so any layout works. The focus is in a text
// field, which is how dead keys, a phone's keyboard and pasting reach a page.

import type { Input } from "../core/protocol.ts";

/** Keys with names that the machine has. Tab, F5, F11 and F12 stay the browser's. */
const NAMED = /^(Enter|Backspace|Delete|Insert|Home|Escape|Arrow.+|F[1-46-8])$/;
/** Left in the field, so that a phone's delete key has something to delete. */
const FILLER = " ";

export class Keyboard {
  /** A number for each key of the host that has been pressed, by its position. */
  private readonly ids = new Map<string, number>();
  /** What the field held when its text was last passed on. */
  private passed = FILLER;

  constructor(
    private readonly field: HTMLTextAreaElement,
    private readonly send: (input: Input) => void,
  ) {
    this.empty();
    field.addEventListener("keydown", (event) => this.press(event));
    field.addEventListener("keyup", (event) => this.release(event));
    field.addEventListener("input", (event) => this.passText(event));
    field.addEventListener("compositionend", () => this.empty());
    field.addEventListener("focus", () => this.empty());
    field.addEventListener("blur", () => send("blur"));
    field.addEventListener("paste", (event) => {
      event.preventDefault();
      send({ paste: event.clipboardData?.getData("text") ?? "" });
    });
  }

  /** Shows or hides a phone's own keyboard. */
  toggleOnScreen(): boolean {
    const shows = this.field.inputMode === "none";
    this.field.blur();
    this.field.inputMode = shows ? "text" : "none";
    this.field.focus();
    return shows;
  }

  private press(event: KeyboardEvent): void {
    if (event.isComposing || event.metaKey) return;
    // Windows reports AltGr as Ctrl and Alt, and the key then says what it types.
    const isAltGr = event.getModifierState("AltGraph") || (event.ctrlKey && event.altKey);
    const [ctrl, alt] = [event.ctrlKey && !isAltGr, event.altKey && !isAltGr];
    // The colours are on the digits, which some layouts shift; Ctrl with a letter is the browser's.
    const digit = /^Digit(\d)$/.exec(event.code)?.[1];
    if (ctrl && digit === undefined) return;
    const key = digit !== undefined && (ctrl || (alt && !isPlain(event.key))) ? digit : event.key;
    if ([...key].length > 1 && !NAMED.test(key)) return;
    event.preventDefault();
    if (event.repeat) return;
    if (!event.code) {
      this.send({ tap: key });
      return;
    }
    // Caps Lock is no reason to type graphics.
    const unlocked = key.length === 1 && !event.shiftKey ? key.toLowerCase() : key;
    const id = this.ids.get(event.code) ?? this.ids.size;
    this.ids.set(event.code, id);
    this.send({ press: { id, key: unlocked, shift: event.shiftKey, ctrl, alt } });
  }

  private release(event: KeyboardEvent): void {
    const id = this.ids.get(event.code);
    if (id !== undefined) this.send({ release: id });
    // macOS reports no release of a key that was let go while Command was down.
    if (event.key === "Meta") this.send("blur");
  }

  /** A phone rewrites its whole word at each key, so only the difference is typed. */
  private passText(event: Event): void {
    const [before, after] = [[...this.passed], [...this.field.value]];
    let same = 0;
    while (same < before.length && before[same] === after[same]) same++;
    for (const _ of before.slice(same)) this.send({ tap: "Backspace" });
    for (const key of after.slice(same)) {
      this.send({ tap: key === "\n" ? "Enter" : key.toLowerCase() });
    }
    this.passed = this.field.value;
    if (!(event instanceof InputEvent && event.isComposing)) this.empty();
  }

  private empty(): void {
    this.field.value = this.passed = FILLER;
  }
}

function isPlain(key: string): boolean {
  return /^[\d[\]@#]$/.test(key);
}
