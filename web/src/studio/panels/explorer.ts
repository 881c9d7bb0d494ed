// Guided play, in a thread of its own. A click on what it finds replays that in the machine.

import { Core } from "../../core/core.ts";
import type { Found } from "../../core/protocol.ts";
import { button, counted, find, part, setText } from "../../ui/dom.ts";
import { handler } from "../jobs.ts";
import { entry, rowOf } from "../widgets.ts";
import type { Workbench } from "../workbench.ts";

const MOST_UNREACHED = 30;

export class ExplorePanel {
  private core: Core | undefined;
  private readonly progress = find("progress", HTMLProgressElement);
  private readonly invitation = part("explored").textContent;

  constructor(private readonly bench: Workbench) {
    button("explore").onclick = handler(async () => (this.core ? this.stop() : this.explore()));
  }

  /** What was found in one program says nothing of another. */
  reset(): void {
    this.stop();
    part("discoveries").replaceChildren();
    part("discovery-count").textContent = "";
    setText(part("explored"), this.invitation);
  }

  private stop(): void {
    this.core?.close();
    this.core = undefined;
    this.progress.hidden = true;
    part("explored").ariaBusy = "false";
    button("explore").textContent = "Start";
  }

  private async explore(): Promise<void> {
    this.reset();
    const core = new Core(this.bench.module);
    this.core = core;
    this.progress.hidden = false;
    this.progress.removeAttribute("value");
    part("explored").ariaBusy = "true";
    button("explore").textContent = "Stop";
    setText(part("explored"), "No findings so far.");
    try {
      await core.call("explore", this.bench.work);
      for (let isDone = false; !isDone; ) {
        const { done, progress, found } = await core.call("exploreOn", {});
        this.progress.value = progress;
        if (found) this.show(found, done);
        isDone = done;
      }
    } finally {
      if (this.core === core) this.stop();
    }
  }

  private show({ reached, statements, discoveries, unreached }: Found, done: boolean): void {
    const found = discoveries.length > 0 ? counted(discoveries.length, "finding") : "No findings";
    const cover = `${reached} of ${counted(statements, "statement")} reached`;
    setText(part("explored"), done ? `${found}; ${cover}.` : `${found} so far.`);
    part("discovery-count").textContent = discoveries.length > 0 ? `${discoveries.length}` : "";

    const missed = done ? unreached.slice(0, MOST_UNREACHED) : [];
    const replays = discoveries.map(({ kind, message, place, script }) => {
      const words = { tag: kind, text: message, detail: "Click to replay", where: rowOf(place) };
      return entry(
        words,
        handler(() => this.bench.replay(script, true)),
      );
    });
    const gaps = missed.map((place) => {
      const text = this.bench.editor.text.slice(place.from, place.to).trim();
      return entry({ tag: "unreached", text, where: rowOf(place) }, () => this.bench.goTo(place));
    });
    part("discoveries").replaceChildren(...replays, ...gaps);
  }
}
