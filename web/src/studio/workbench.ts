// The program that is being worked on, and the threads that serve it. One colours and checks it at
// every key. Another crunches it once the typing rests, and then becomes the machine.

import { Console } from "../console/console.ts";
import { Core } from "../core/core.ts";
import type {
  Arguments,
  Call,
  Finding,
  Place,
  Program,
  Result,
  Standard,
  Vocabulary,
  Work,
} from "../core/protocol.ts";
import { find, part } from "../ui/dom.ts";
import { Editor } from "./editor/editor.ts";
import { tab } from "./files/drafts.ts";
import { coalesced, handler, report } from "./jobs.ts";
import { DebugPanel } from "./panels/debugger.ts";
import { ExplorePanel } from "./panels/explorer.ts";
import { FontPanel } from "./panels/font.ts";
import { showCrunching, showLines, showProblems } from "./panels/results.ts";
import { banner, showPanel, showSide } from "./widgets.ts";

/** How long the typing must rest before the program runs again, in milliseconds. */
const REST = 350;

export interface Run {
  core: Core;
  work: Work;
}

export class Workbench {
  readonly console = new Console();
  readonly editor: Editor;
  run: Run | undefined;
  onEdit: () => void = () => {};
  private identity: Omit<Program, "text"> = { name: "" };
  private launching: { core: Core; run: Promise<Run | undefined> } | undefined;
  /** The text that the crunching has judged, which may see more than the quick check. */
  private judged: string | undefined;
  private timer = 0;
  private readonly category = find("category", HTMLSelectElement);
  private readonly standard = find("standard", HTMLSelectElement);
  private readonly debug = new DebugPanel(this);
  private readonly explorer = new ExplorePanel(this);
  private readonly font = new FontPanel(this);

  constructor(
    readonly module: WebAssembly.Module,
    private checker: Core,
    vocabulary: Vocabulary,
  ) {
    this.editor = new Editor(vocabulary, {
      isSource: () => this.isSource,
      edited: () => {
        this.changed(REST);
        this.onEdit();
      },
      breakpointsChanged: handler(async () => {
        await this.run?.core.call("breakpoints", { rows: this.editor.breakpoints });
      }),
      play: handler(() => this.play()),
      refused: (message) => banner("failure", message),
    });
    this.console.onTick = (tick) => this.debug.onTick(tick);
    for (const choice of [this.category, this.standard]) {
      choice.value = tab.get(choice.id) ?? choice.value;
      choice.onchange = () => {
        tab.set(choice.id, choice.value);
        this.changed(0);
      };
    }
  }

  get isSource(): boolean {
    return this.identity.name.toLowerCase().endsWith(".p4b");
  }

  get program(): Program {
    return { ...this.identity, text: this.editor.text };
  }

  get work(): Work {
    const standard = (this.standard.value || null) as Standard | null;
    return { ...this.program, category: this.category.value || null, standard };
  }

  /** The checker, which is replaced if it has failed. */
  get core(): Core {
    if (!this.checker.isOpen) this.checker = new Core(this.module);
    return this.checker;
  }

  ask<C extends Call>(call: C, values: Arguments<C>): Promise<Result<C>> {
    return this.core.call(call, values);
  }

  load({ name, text, disk }: Program): void {
    this.editor.load(text);
    this.identity = { name, disk };
    this.font.reset();
    this.changed(0);
  }

  rename(name: string): void {
    this.identity.name = name;
    this.changed(0);
  }

  goTo(place: Place | null): void {
    if (!place) return;
    showSide("code");
    this.editor.reveal(place, true);
    this.editor.focus();
  }

  /** The run of the text as it now stands. It fails if the text has errors. */
  async currentRun(): Promise<Run> {
    const run = await this.launch();
    if (run?.core.isOpen) return run;
    showPanel("problems-panel");
    throw new Error("The program has errors to mend first; they are under Problems.");
  }

  /** Plays an input script, from the start or just up to where it fails. */
  async replay(script: string, toFailure: boolean): Promise<void> {
    await (await this.currentRun()).core.call("replay", { script, toFailure });
    showSide("machine");
    this.debug.reset();
  }

  private async play(): Promise<void> {
    if (!this.run?.core.isOpen) this.changed(0);
    await this.currentRun();
    this.console.send("restart");
    showSide("machine");
    this.console.focus();
  }

  private changed(delay: number): void {
    this.judged = undefined;
    this.check();
    this.explorer.reset();
    showCrunching();
    part("expand").hidden = this.isSource;
    if (this.launching?.core !== this.run?.core) this.launching?.core.close();
    this.launching = undefined;
    clearTimeout(this.timer);
    this.timer = window.setTimeout(() => this.launch().catch(report), delay);
  }

  private readonly check = coalesced(async () => {
    const work = this.work;
    const colours = await this.ask("colours", work);
    if (this.editor.text !== work.text) return;
    this.editor.showColours(colours);
    const findings = await this.ask("check", work);
    if (this.editor.text === work.text && this.judged !== work.text) this.showFindings(findings);
    this.font.refresh();
  });

  private showFindings(findings: Finding[]): void {
    this.editor.showFindings(findings);
    showProblems(findings, (place) => this.goTo(place));
  }

  private launch(): Promise<Run | undefined> {
    if (!this.launching) {
      const core = new Core(this.module);
      this.launching = { core, run: this.start({ core, work: this.work }) };
    }
    return this.launching.run;
  }

  private async start(run: Run): Promise<Run | undefined> {
    const { core, work } = run;
    const { findings, lines } = await core.call("launch", work);
    this.judged = work.text;
    this.showFindings(findings);
    showLines(lines);
    // While a row is half typed, the last good version plays on.
    if (!lines && this.run?.work.name === work.name) {
      core.close();
      return undefined;
    }
    this.run?.core.close();
    this.run = run;
    core.call("breakpoints", { rows: this.editor.breakpoints }).catch(report);
    this.debug.reset();
    this.console.attach(core);
    return lines ? run : undefined;
  }
}
