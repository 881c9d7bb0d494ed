// Keeps the work safe. Every edit goes into a draft at once. While the served file is open, the
// edit then goes on to that file, and its draft is dropped once the file has it.

import type { Program } from "../../core/protocol.ts";
import { find, messageOf, part, setText } from "../../ui/dom.ts";
import { coalesced, handler } from "../jobs.ts";
import { banner, dismiss } from "../widgets.ts";
import type { Workbench } from "../workbench.ts";
import * as drafts from "./drafts.ts";
import { Conflict, type ServedFile, type Version } from "./served.ts";
import { blank } from "./starters.ts";

/** How long the typing must rest before the file is written, in milliseconds. */
const REST = 300;

export class Shelf {
  /** The served file's name, once it has been read. */
  fileName: string | undefined;
  private draft: drafts.Draft | undefined;
  /** The served file's tag, while that file is what is being edited. */
  private tag: string | undefined;
  private isUnstored = false;
  private isUnsaved = false;
  /** Whether the served file has any text, and whether some of that was typed in this tab. */
  private hasFileText = false;
  private hasOwnEdits = false;
  private timer = 0;
  private readonly name = find("name", HTMLInputElement);

  constructor(
    private readonly bench: Workbench,
    private readonly file: ServedFile | undefined,
  ) {
    bench.onEdit = () => this.edited();
    this.name.onchange = () => this.rename();
    addEventListener("beforeunload", (event) => this.isUnstored && event.preventDefault());
    addEventListener("focus", this.synchronise);
    addEventListener("keydown", (event) => {
      if (event.key !== "s" || !(event.ctrlKey || event.metaKey)) return;
      event.preventDefault();
      this.synchronise();
    });
  }

  get draftId(): string | undefined {
    return this.draft?.id;
  }

  /** Opens what this tab had before a reload, or else the served file, the last draft or `first`. */
  async resume(first: Program): Promise<void> {
    const draft = drafts.read(drafts.tab.get("draft") ?? "");
    const tag = drafts.tab.get("tag");
    if (this.file && tag !== "") {
      try {
        return await this.openFile(draft && tag ? { draft, tag } : undefined);
      } catch (error) {
        banner("file", `The file cannot be opened: ${messageOf(error)}`);
      }
    } else if (this.file) {
      this.fileName = (await this.file.read().catch(() => undefined))?.name;
    }
    this.open(draft ?? drafts.all()[0] ?? first);
  }

  /** Opens a program as a draft of its own, which leaves every other draft as it is. */
  open(program: Program | drafts.Draft): void {
    if (!this.mayLeave()) return;
    const { name, text, disk } = program;
    const isSame = (draft: Program): boolean =>
      draft.name === name && draft.text === text && (draft.disk ?? "") === (disk ?? "");
    this.show(program, undefined);
    this.draft = "id" in program ? program : drafts.all().find(isSame);
    if (this.draft) this.remember();
    else this.store();
  }

  /** `unsaved` is an edit that a reload kept from reaching the file. */
  async openFile(unsaved?: { draft: drafts.Draft; tag: string }): Promise<void> {
    if (!this.file || !this.mayLeave()) return;
    const version = await this.file.read();
    const program = await this.programIn(version);
    [this.fileName, this.hasFileText] = [version.name, version.bytes.length > 0];
    if (!version.isWritable) {
      banner("file", `${version.name} is no text that can be saved to, so you are editing a copy.`);
      return this.open(program);
    }
    if (unsaved && unsaved.draft.text !== program.text) {
      this.show(unsaved.draft, unsaved.tag);
      this.draft = unsaved.draft;
      this.edited();
    } else {
      if (unsaved) drafts.remove(unsaved.draft);
      this.show(program, version.tag);
      this.remember();
    }
  }

  private async programIn({ name, bytes }: Version): Promise<Program> {
    if (bytes.length === 0) return blank(name);
    const [program] = (await this.bench.core.exchange("import", { name }, bytes)).value;
    return program ?? blank(name);
  }

  private mayLeave(): boolean {
    return !this.isUnstored || confirm("Your changes could not be stored. Leave them?");
  }

  private show(program: Program, tag: string | undefined): void {
    [this.tag, this.draft, this.isUnsaved, this.isUnstored] = [tag, undefined, false, false];
    this.hasOwnEdits = false;
    dismiss("conflict");
    this.name.readOnly = tag !== undefined;
    this.showName(program.name);
    this.bench.load(program);
  }

  private showName(name: string): void {
    this.name.value = name;
    document.title = `${name} – plus4 studio`;
  }

  private rename(): void {
    const [old, typed] = [this.bench.program.name, this.name.value.trim()];
    // The ending says what the text is, so it stays unless another is given.
    const ending = /\.(p4b|bas)$/i.test(typed) ? "" : this.bench.isSource ? ".p4b" : ".bas";
    this.showName(typed ? typed + ending : old);
    this.bench.rename(this.name.value);
    this.store();
  }

  private edited(): void {
    [this.isUnsaved, this.hasOwnEdits] = [this.tag !== undefined, true];
    this.store();
    clearTimeout(this.timer);
    this.timer = window.setTimeout(this.synchronise, REST);
  }

  private store(): void {
    try {
      const earlier = this.draft;
      this.draft = drafts.write(this.bench.program, earlier);
      if (earlier && earlier.id !== this.draft.id && drafts.read(earlier.id)) {
        banner(
          "tabs",
          "Another tab has changed this draft, so this tab now has a copy of its own.",
        );
      }
      this.isUnstored = false;
      dismiss("storage");
    } catch {
      this.isUnstored = true;
      if (this.tag === undefined && !document.getElementById("banner-storage")) {
        banner(
          "storage",
          "This browser cannot store your work. Download it, or delete some drafts.",
        );
      }
    }
    this.remember();
  }

  private remember(): void {
    drafts.tab.set("draft", this.draft?.id ?? "");
    drafts.tab.set("tag", this.tag ?? "");
    const isSaved = this.hasFileText && !this.isUnsaved;
    const inFile = isSaved ? "Saved to the file" : "Not yet saved to the file";
    const inBrowser = this.isUnstored ? "Not stored" : "Kept in this browser";
    setText(part("saved"), this.tag === undefined ? inBrowser : inFile);
  }

  /** Saves any edits, and otherwise takes up what another editor has done to the file. */
  private readonly synchronise = coalesced(async () => {
    const { file, tag } = this;
    if (!file || tag === undefined) return;
    try {
      if (this.isUnsaved) return await this.save(file, tag);
      const version = await file.read();
      if (version.tag === tag) return;
      const program = await this.programIn(version);
      if (this.isUnsaved || this.tag !== tag || !version.isWritable) return;
      this.takeUp(program, version);
    } catch (error) {
      if (error instanceof Conflict) this.offerChoice(file);
      else if (this.isUnsaved)
        banner("file", `Not saved: ${messageOf(error)} A draft has your text.`);
    }
  });

  /** The editor may hold the last copy of what the file was. */
  private takeUp(program: Program, { name, tag, bytes }: Version): void {
    if (bytes.length === 0) {
      [this.tag, this.isUnsaved] = [tag, true];
      this.store();
      banner(
        "file",
        `${name} is gone or empty. Your text is still here, and Ctrl+S saves it again.`,
      );
      return;
    }
    if (this.hasOwnEdits && program.text !== this.bench.editor.text) {
      drafts.write(this.bench.program);
      banner("file", `${name} has been changed elsewhere. What you had here is kept as a draft.`);
    }
    this.hasFileText = true;
    this.show(program, tag);
    this.remember();
  }

  private async save(file: ServedFile, tag: string): Promise<void> {
    const text = this.bench.editor.text;
    const saved = await file.write(text, tag);
    if (this.tag !== tag) return;
    [this.tag, this.hasFileText] = [saved, true];
    dismiss("file");
    if (this.bench.editor.text === text) {
      if (this.draft) drafts.remove(this.draft);
      [this.draft, this.isUnsaved, this.isUnstored] = [undefined, false, false];
    }
    this.remember();
  }

  private offerChoice(file: ServedFile): void {
    if (document.getElementById("banner-conflict")) return;
    const message = `${this.fileName} has been changed elsewhere, so this tab has not saved over it.`;
    banner("conflict", `${message} The version that you do not choose is kept as a draft.`, {
      "Use the file's": handler(() => this.openFile()),
      "Use mine": handler(async () => {
        const theirs = await file.read();
        drafts.write(await this.programIn(theirs));
        this.tag = theirs.tag;
        this.synchronise();
      }),
    });
  }
}
