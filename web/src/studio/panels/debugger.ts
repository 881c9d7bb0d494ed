// The debugger: stepping, the time slider, variables, the stack, heat, and what wrote a cell.

import { type Cell, Display } from "../../console/display.ts";
import type { Command, Sight, Tick } from "../../core/protocol.ts";
import { button, find, make, part, setText } from "../../ui/dom.ts";
import { coalesced, handler } from "../jobs.ts";
import { entry, rowOf, showPanel } from "../widgets.ts";
import type { Workbench } from "../workbench.ts";

/** How often the panel is brought up to date while the machine runs, in milliseconds. */
const GLANCE = 250;
/** A longer variable gets a row of the table to itself. */
const SHORT_VARIABLE = 20;

export class DebugPanel {
  private readonly slider: HTMLInputElement;
  private readonly cell = make("div", { id: "cell", hidden: true });
  private readonly column = find("why-column", HTMLInputElement);
  private readonly row = find("why-row", HTMLInputElement);
  private readonly invitation = part("writer").textContent;
  private seen = { frame: -1, paused: false, at: 0 };
  private shownStack = "";
  /** The frame that the slider has been moved to, until the machine is there. */
  private wanted: number | undefined;

  constructor(private readonly bench: Workbench) {
    part("transport-middle").append(find("timeline", HTMLTemplateElement).content);
    part("screen").append(this.cell);
    this.slider = find("time", HTMLInputElement);
    this.slider.oninput = () => {
      this.wanted = this.slider.valueAsNumber;
      this.seek();
    };
    for (const command of ["back", "step", "next"] as const) {
      button(command).onclick = handler(() => this.command(command));
    }
    addEventListener("keydown", (event) => {
      const id = { F10: event.shiftKey ? "back" : "next", F11: "step" }[event.key];
      if (id === undefined) return;
      event.preventDefault();
      button(id).click();
    });
    part("screen").onclick = handler(async ({ clientX, clientY }: MouseEvent) => {
      const cell = bench.console.display.cellAt(clientX, clientY);
      if (cell && !document.fullscreenElement) await this.explain(cell);
    });
    part("why").onsubmit = handler(async (event: Event) => {
      event.preventDefault();
      await this.explain({ column: this.column.valueAsNumber, row: this.row.valueAsNumber });
    });
    // The mark would be in the way of play.
    part("keys").addEventListener("keydown", () => this.forgetCell());
  }

  /** Starts afresh, for another run. */
  reset(): void {
    this.seen = { frame: -1, paused: false, at: 0 };
    this.forgetCell();
  }

  onTick({ frame, paused }: Tick): void {
    const now = performance.now();
    const isDue = frame !== this.seen.frame && (paused || now > this.seen.at + GLANCE);
    if (!isDue && paused === this.seen.paused) return;
    this.seen = { frame, paused, at: now };
    this.look();
  }

  readonly look = coalesced(async () => {
    const run = this.bench.run;
    if (run) this.show(await run.core.call("look", {}), run.work.text === this.bench.editor.text);
  });

  private readonly seek = coalesced(async () => {
    const frame = this.wanted;
    if (frame !== undefined) await this.command({ seek: frame });
    if (this.wanted === frame) this.wanted = undefined;
  });

  private async command(command: Command): Promise<void> {
    await this.bench.run?.core.call("command", { command });
    this.look();
  }

  private async explain(cell: Cell): Promise<void> {
    if (!this.bench.run) return;
    Display.cover(this.cell, cell);
    this.cell.hidden = false;
    [this.column.valueAsNumber, this.row.valueAsNumber] = [cell.column, cell.row];
    const { text, place } = await this.bench.run.core.call("why", cell);
    showPanel("debug-panel");
    part("writer").className = "";
    setText(part("writer"), text);
    if (place) this.bench.editor.point(place);
  }

  private forgetCell(): void {
    this.cell.hidden = true;
    part("writer").className = "faint";
    setText(part("writer"), this.invitation);
    this.bench.editor.point(null);
  }

  private show(sight: Sight, isOfThisText: boolean): void {
    const { stop, place, frame, last, rate } = sight;
    setText(part("stop"), stop?.reason ?? (sight.ended ? "The program has ended" : "Running"));
    part("stop").className = stop?.failed ? "bad" : "";
    if (isOfThisText) this.bench.editor.showRun(sight.heat, place);

    const seconds = `${(frame / rate).toFixed(1)} s`;
    setText(part("clock"), seconds);
    Object.assign(this.slider, { max: last, ariaValueText: seconds });
    if (this.wanted === undefined) this.slider.valueAsNumber = frame;

    const rows = sight.variables.map(({ name, value }) => {
      const className = name.length + value.length > SHORT_VARIABLE ? "long" : "";
      return make("div", { className }, make("dt", {}, name), make("dd", { title: value }, value));
    });
    part("variables").replaceChildren(...rows);
    this.showStack(stop ? sight.stack : []);
  }

  private showStack(stack: Sight["stack"]): void {
    // Buttons that are replaced lose the focus.
    if (JSON.stringify(stack) === this.shownStack) return;
    this.shownStack = JSON.stringify(stack);
    const entries = stack.map(({ text, place }) =>
      entry({ tag: "in", text, where: rowOf(place) }, () => this.bench.goTo(place)),
    );
    part("stack").replaceChildren(...entries);
  }
}
