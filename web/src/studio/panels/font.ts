// The character editor. The program's text is the only copy: each stroke rewrites numbers in DATA.

import type { Glyph } from "../../core/protocol.ts";
import { button, make, part } from "../../ui/dom.ts";
import { coalesced, handler } from "../jobs.ts";
import { banner, glyphPicture, rove } from "../widgets.ts";
import type { Workbench } from "../workbench.ts";

const SIZE = 8;
const BLANK: number[] = Array(SIZE).fill(0);
/** A whole character set. A program with more DATA than this has the rest "At cursor". */
const MOST_SHOWN = 256;

const reversed = (bits: number): number =>
  Number.parseInt([...bits.toString(2).padStart(SIZE, "0")].reverse().join(""), 2);

const CHANGES: Record<string, (rows: number[]) => number[]> = {
  invert: (rows) => rows.map((bits) => bits ^ 255),
  mirror: (rows) => rows.map(reversed),
  flip: (rows) => rows.toReversed(),
  clear: () => BLANK,
};

export class FontPanel {
  private glyphs: Glyph[] = [];
  private chosen = 0;
  /** Where the user has said that a character starts. */
  private start: number | null = null;
  /** The chosen character as it has been drawn, until the text has caught up. */
  private drawn: number[] | undefined;
  private readonly pixels: HTMLButtonElement[] = [];

  constructor(private readonly bench: Workbench) {
    this.buildGrid();
    rove(part("glyphs"));
    button("font-panel-tab").addEventListener("focus", this.refresh);
    button("font-panel-tab").addEventListener("click", this.refresh);
    for (const tool of this.tools()) {
      tool.onclick = () => this.draw(CHANGES[tool.dataset.change ?? ""]?.(this.rows) ?? this.rows);
    }
    button("glyph-new").onclick = handler(async () => {
      await this.write(null, BLANK);
      this.start = null;
      this.chosen = Infinity;
      this.refresh();
    });
    button("glyph-here").onclick = handler(async () => {
      const cursor = bench.editor.cursor;
      const [first] = await bench.ask("glyphs", { program: bench.program, cursor });
      if (!first)
        return banner("failure", "There are not eight numbers of DATA from the cursor on.");
      [this.start, this.chosen] = [first.from, 0];
      this.refresh();
    });
  }

  /** Starts afresh, for another program. */
  reset(): void {
    [this.start, this.chosen, this.drawn] = [null, 0, undefined];
  }

  /** Writes what has been drawn, and reads the characters again. */
  readonly refresh = coalesced(async () => {
    if (part("font-panel").hidden) return;
    const [drawn, glyph] = [this.drawn, this.glyphs[this.chosen]];
    if (drawn && glyph) await this.write(glyph.from, drawn);
    const request = { program: this.bench.program, cursor: this.start };
    this.glyphs = await this.bench.ask("glyphs", request);
    if (this.drawn === drawn) this.drawn = undefined;
    this.chosen = Math.max(0, Math.min(this.chosen, this.glyphs.length - 1));
    this.showList();
    this.showGrid();
  });

  private get rows(): number[] {
    return this.drawn ?? this.glyphs[this.chosen]?.rows ?? BLANK;
  }

  private tools(): HTMLButtonElement[] {
    return [...part("font-tools").querySelectorAll<HTMLButtonElement>("[data-change]")];
  }

  private async write(from: number | null, rows: number[]): Promise<void> {
    const program = this.bench.program;
    const edits = await this.bench.ask("redraw", { program, from, rows });
    if (this.bench.editor.text === program.text) this.bench.editor.edit(edits);
  }

  private draw(rows: number[]): void {
    this.drawn = rows;
    this.showGrid();
    this.refresh();
  }

  private buildGrid(): void {
    let ink = true;
    for (let index = 0; index < SIZE * SIZE; index++) {
      const [x, y] = [index % SIZE, Math.floor(index / SIZE)];
      const pixel = make("button", { ariaLabel: `Row ${y + 1}, column ${x + 1}` });
      const paint = (): void => {
        const bit = 128 >> x;
        this.draw(
          this.rows.map((bits, row) => (row !== y ? bits : ink ? bits | bit : bits & ~bit)),
        );
      };
      const begin = (): void => {
        ink = pixel.ariaPressed !== "true";
        paint();
      };
      pixel.onpointerdown = (event) => {
        // A finger is otherwise tied to the pixel that it came down on.
        pixel.releasePointerCapture(event.pointerId);
        begin();
      };
      pixel.onpointerenter = (event) => event.buttons === 1 && paint();
      pixel.onclick = (event) => event.detail === 0 && begin();
      this.pixels.push(pixel);
    }
    part("pixels").append(...this.pixels);
    rove(part("pixels"), SIZE);
  }

  private showGrid(): void {
    const glyph = this.glyphs[this.chosen];
    for (const control of [...this.pixels, ...this.tools()]) control.disabled = !glyph;
    this.pixels.forEach((pixel, index) => {
      const bits = this.rows[Math.floor(index / SIZE)] ?? 0;
      pixel.ariaPressed = `${(bits & (128 >> (index % SIZE))) !== 0}`;
    });
    part("font-place").textContent = glyph
      ? `Row ${glyph.row}: ${this.rows.join(", ")}`
      : "Eight numbers of DATA make a character. There are none yet; New adds one.";
  }

  private showList(): void {
    const list = part("glyphs");
    const hadFocus = list.contains(document.activeElement);
    const buttons = this.glyphs.slice(0, MOST_SHOWN).map((glyph, index) => {
      const isChosen = index === this.chosen;
      const onclick = (): void => {
        [this.chosen, this.drawn] = [index, undefined];
        this.bench.editor.reveal(glyph, false);
        this.refresh();
      };
      const ariaLabel = `Character ${index + 1}, in row ${glyph.row}`;
      const state = { ariaPressed: `${isChosen}`, tabIndex: isChosen ? 0 : -1 };
      return make("button", { ariaLabel, onclick, ...state }, glyphPicture(glyph.rows));
    });
    list.replaceChildren(...buttons);
    if (hadFocus) buttons[this.chosen]?.focus();
  }
}
