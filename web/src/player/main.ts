// The page of one game, as `plus4 build -o game.html` writes it.

import { Console } from "../console/console.ts";
import { Core } from "../core/core.ts";
import { compile } from "../core/packing.ts";
import type { Lines } from "../core/protocol.ts";
import { button, download, messageOf, pageData, part } from "../ui/dom.ts";
import { drawIcons } from "../ui/icons.ts";
import { lineRows, standing } from "../ui/lines.ts";

interface Game {
  core: string;
  /** Tells this game's disk from those of others: all pages opened from files share one store. */
  id: string;
  title: string;
  about: string;
  controls: string;
  listing: Lines;
  /** The program and the machine to run it on, which only the core reads. */
  setup: unknown;
}

const game = pageData<Game>();
const diskKey = `plus4.disk.${game.id}`;

function warn(message: string): void {
  part("trouble").textContent = message;
}

function storedDisk(): string | null {
  try {
    return localStorage.getItem(diskKey);
  } catch {
    return null;
  }
}

function storeDisk(disk: string): void {
  try {
    localStorage.setItem(diskKey, disk);
  } catch {
    warn("This browser will not store what the game saves, so it lasts only until a reload.");
  }
}

function describe(): void {
  part("title").textContent = game.title;
  part("badge").textContent = (game.listing.fits && game.listing.category) || "BASIC 3.5";
  part("about").textContent = game.about;
  part("controls").textContent = game.controls;
  part("standing").textContent = standing(game.listing);
  part("lines").replaceChildren(...lineRows(game.listing));
}

async function play(): Promise<void> {
  const core = new Core(compile(game.core));
  drawIcons();
  describe();
  const machine = new Console();
  machine.onTick = ({ disk }) => disk !== null && storeDisk(disk);
  machine.focus();
  // After a click on the text around it, the keys still belong to the game.
  addEventListener("click", () => {
    if (document.activeElement === document.body && getSelection()?.isCollapsed) machine.focus();
  });

  const warning = await core.call("start", { setup: game.setup, disk: storedDisk() });
  warn(warning ?? "");
  machine.attach(core);
  button("recording").onclick = async () => {
    download(`${game.title}.input`, await core.call("recording", {}));
  };
}

play().catch((error) => warn(`The game cannot start. ${messageOf(error)}`));
