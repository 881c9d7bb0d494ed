// The ways in: the Open dialog, files that are chosen or dropped, and links.

import type { Program } from "../../core/protocol.ts";
import { button, counted, find, messageOf, part } from "../../ui/dom.ts";
import { handler } from "../jobs.ts";
import { banner, dismiss, entry, iconButton, tile } from "../widgets.ts";
import type { Workbench } from "../workbench.ts";
import * as drafts from "./drafts.ts";
import type { Shelf } from "./shelf.ts";
import { blank, type Example, STARTERS } from "./starters.ts";

/** As on the command line. No disk image comes near it. */
const MOST_MEBIBYTES = 4;

export class Opening {
  private readonly dialog = find("open-dialog", HTMLDialogElement);

  constructor(
    private readonly bench: Workbench,
    private readonly shelf: Shelf,
    games: Example[],
  ) {
    const offer = ({ title, about, name, text }: Example): HTMLElement =>
      tile(title, about, () => this.open({ name, text }));
    part("starters").append(...STARTERS.map(offer));
    part("games").append(...games.map(offer));
    button("new").onclick = () => this.open(blank("untitled.p4b"));
    button("expand").onclick = handler(async () => {
      this.open(await bench.ask("expand", bench.program));
    });
    button("open").onclick = () => {
      this.listDrafts();
      this.dialog.showModal();
    };

    const chooser = find("file", HTMLInputElement);
    button("browse").onclick = () => chooser.click();
    chooser.onchange = () => {
      void this.openFile(chooser.files?.[0]);
      chooser.value = "";
    };
    this.acceptDrops();
  }

  /** Opens the program in a link's fragment. */
  async follow(fragment: string): Promise<void> {
    if (fragment === "") return;
    try {
      this.open(await this.bench.ask("follow", { fragment }));
    } catch (error) {
      banner("failure", `The link cannot be opened: ${messageOf(error)}`);
    }
  }

  private open(program: Program): void {
    this.closeDialogs();
    this.shelf.open(program);
  }

  private closeDialogs(): void {
    dismiss("failure");
    for (const dialog of document.querySelectorAll("dialog")) dialog.close();
  }

  private async openFile(file: File | undefined): Promise<void> {
    if (!file) return;
    this.closeDialogs();
    try {
      if (file.size > MOST_MEBIBYTES << 20) {
        throw new Error(`it is over ${MOST_MEBIBYTES} MiB; is this the right file?`);
      }
      if (/\.input$/i.test(file.name)) return await this.bench.replay(await file.text(), false);
      const bytes = new Uint8Array(await file.arrayBuffer());
      this.choose((await this.bench.core.exchange("import", { name: file.name }, bytes)).value);
    } catch (error) {
      banner("failure", `${file.name} cannot be opened: ${messageOf(error)}`);
    }
  }

  private choose(programs: Program[]): void {
    if (programs.length === 1 && programs[0]) {
      this.open(programs[0]);
      return;
    }
    const tiles = programs.map((program) => {
      const size = counted(program.text.trimEnd().split("\n").length, "line");
      return tile(program.name, size, () => this.open(program));
    });
    part("choices").replaceChildren(...tiles);
    find("choice-dialog", HTMLDialogElement).showModal();
  }

  private listDrafts(): void {
    const date = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "short" });
    const rows = drafts.all().map((draft) => {
      const isOpen = draft.id === this.shelf.draftId;
      const where = `${counted(draft.text.length, "character")} · ${date.format(draft.changed)}`;
      const row = entry({ tag: isOpen ? "open" : "", text: draft.name, where }, () => {
        this.open(drafts.read(draft.id) ?? draft);
      });
      const remove = iconButton("remove", `Delete ${draft.name}`, () => {
        if (confirm(`Delete ${draft.name} for good?`)) drafts.remove(draft);
        this.listDrafts();
        button("new").focus();
      });
      row.append(Object.assign(remove, { disabled: isOpen }));
      return row;
    });
    const { fileName } = this.shelf;
    const openFile = handler(async () => {
      this.closeDialogs();
      await this.shelf.openFile();
    });
    const served = fileName ? [entry({ tag: "file", text: fileName }, openFile)] : [];
    part("drafts").replaceChildren(...served, ...rows);
  }

  private acceptDrops(): void {
    const hover = (event: DragEvent, isOver: boolean): void => {
      if (!event.dataTransfer?.types.includes("Files")) return;
      event.preventDefault();
      document.body.classList.toggle("dropping", isOver);
    };
    addEventListener("dragover", (event) => hover(event, true));
    addEventListener("dragleave", (event) => hover(event, false));
    addEventListener("drop", (event) => {
      hover(event, false);
      void this.openFile(event.dataTransfer?.files[0]);
    });
  }
}

/** Takes the fragment out of the address, so that a reload keeps the work that has followed it. */
export function takeFragment(): string {
  const fragment = location.hash.slice(1);
  history.replaceState(null, "", location.pathname + location.search);
  return fragment;
}
