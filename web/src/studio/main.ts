// The studio: an editor beside the running machine.

import { Core } from "../core/core.ts";
import { compile } from "../core/packing.ts";
import type { Standard, Template } from "../core/protocol.ts";
import { button, find, messageOf, pageData, part } from "../ui/dom.ts";
import { drawIcons } from "../ui/icons.ts";
import { tab } from "./files/drafts.ts";
import { Opening, takeFragment } from "./files/opening.ts";
import { ServedFile } from "./files/served.ts";
import { wireSharing } from "./files/sharing.ts";
import { Shelf } from "./files/shelf.ts";
import { type Example, FIRST } from "./files/starters.ts";
import { fillPalette } from "./panels/palette.ts";
import { banner, showSide, wireTabs } from "./widgets.ts";
import { Workbench } from "./workbench.ts";

interface Studio {
  core: string;
  player: Template;
  games: Example[];
  standard: Standard | null;
}

/** Starts the fragment by which `plus4 studio FILE` lets this tab, and no other page, at FILE. */
const KEY = "key=";

function wireTheme(): void {
  const { dataset } = document.documentElement;
  const prefersDark = matchMedia("(prefers-color-scheme: dark)");
  button("theme").onclick = () => {
    const isDark = dataset.theme ? dataset.theme === "dark" : prefersDark.matches;
    dataset.theme = isDark ? "light" : "dark";
    localStorage.setItem("plus4.theme", dataset.theme);
  };
  try {
    dataset.theme = localStorage.getItem("plus4.theme") ?? "";
  } catch {
    // The system's choice stands.
  }
}

/** When the machine has the page to itself, the stick and Fire can stand beside the screen. */
function wireLayout(): void {
  const hasOneSide = matchMedia("(width < 820px), (height < 480px)");
  const follow = (): boolean => part("console").classList.toggle("wide", hasOneSide.matches);
  hasOneSide.onchange = follow;
  follow();
}

/** The key to the served file, and any link that is in the address instead. */
function readAddress(): { key: string | null; link: string } {
  const fragment = takeFragment();
  if (!fragment.startsWith(KEY)) return { key: tab.get("key"), link: fragment };
  const key = fragment.slice(KEY.length);
  tab.set("key", key);
  tab.set("tag", "unread");
  tab.set("draft", "");
  return { key, link: "" };
}

async function start(): Promise<void> {
  const studio = pageData<Studio>();
  const compiled = compile(studio.core);
  const { key, link } = readAddress();
  wireTheme();
  wireLayout();
  wireTabs();
  drawIcons();
  for (const view of part("views").querySelectorAll("button")) {
    view.onclick = () => showSide(view.value);
  }
  find("standard", HTMLSelectElement).value = studio.standard ?? "";

  const checker = new Core(compiled);
  const vocabulary = await checker.call("vocabulary", {});
  const bench = new Workbench(await compiled, checker, vocabulary);
  const shelf = new Shelf(bench, key ? new ServedFile(key) : undefined);
  const opening = new Opening(bench, shelf, studio.games);
  fillPalette(vocabulary.characters, bench.editor);
  wireSharing(bench, studio.player);
  addEventListener("hashchange", () => {
    // The address of another `plus4 studio FILE`, pasted into this tab.
    if (location.hash.startsWith(`#${KEY}`)) location.reload();
    else void opening.follow(takeFragment());
  });
  await shelf.resume(FIRST);
  await opening.follow(link);
}

start().catch((error) => banner("failure", `The studio cannot start. ${messageOf(error)}`));
