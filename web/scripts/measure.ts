// Measures the figures of docs/browser.md, and takes the README's picture of the studio.
//
//   PLUS4=../target/release/plus4 npm run measure             the figures
//   PLUS4=../target/release/plus4 npm run measure -- picture  docs/studio.png

import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, statSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { chromium, type Page } from "@playwright/test";
import { BINARY, launchOptions, ROOT } from "../tests/browser.ts";

const ROUNDS = 21;
const folder = mkdtempSync(join(tmpdir(), "plus4-"));
const [game, studio] = [join(folder, "game.html"), join(folder, "index.html")];
const browser = await chromium.launch(launchOptions);

async function opened(file: string, colorScheme: "light" | "dark" = "light"): Promise<Page> {
  const page = await browser.newPage({ viewport: { width: 1360, height: 860 }, colorScheme });
  await page.goto(pathToFileURL(file).href);
  await page.waitForSelector("#screen[data-frame]");
  return page;
}

async function time(what: string, once: () => Promise<number>): Promise<void> {
  const times: number[] = [];
  for (let round = 0; round < ROUNDS; round++) times.push(Math.round(await once()));
  times.sort((a, b) => a - b);
  console.log(`${what}: median ${times[ROUNDS >> 1]} ms, from ${times[0]} to ${times.at(-1)}`);
}

/** From the start of the navigation, in a new profile each time, so that nothing is cached. */
async function firstFrame(file: string): Promise<number> {
  const page = await opened(file);
  const [mark] = await page.evaluate(() =>
    performance.getEntriesByName("first frame").map(({ startTime }) => startTime),
  );
  await page.close();
  return mark ?? Number.NaN;
}

/** From a key that makes a mistake to its entry under Problems, while the machine runs. */
async function findings(page: Page): Promise<number> {
  await page.locator("#lines[aria-busy=false]").waitFor({ state: "attached" });
  const timer = await page.evaluateHandle(() => ({
    elapsed: new Promise<number>((resolve) => {
      let pressed = 0;
      addEventListener("keydown", (key) => (pressed ||= key.timeStamp), { capture: true });
      const list = document.getElementById("problems") ?? document.body;
      new MutationObserver(() => {
        if (list.querySelector(".error")) resolve(performance.now() - pressed);
      }).observe(list, { childList: true });
    }),
  }));
  await page.keyboard.press(")");
  const elapsed = await timer.evaluate((timer) => timer.elapsed);
  await page.keyboard.press("Backspace");
  return elapsed;
}

async function figures(): Promise<void> {
  console.log(`B-Breakout's page: ${statSync(game).size} bytes; studio: ${statSync(studio).size}`);
  await time("A game's first frame", () => firstFrame(game));
  await time("The studio's first frame", () => firstFrame(studio));
  for (const name of ["b-breakout.bas", "b-breakout.p4b"]) {
    const page = await opened(studio);
    const buffer = readFileSync(join(ROOT, "programs", name));
    await page.setInputFiles("#file", { name, mimeType: "text/plain", buffer });
    await page.waitForFunction((name) => document.title.startsWith(name), name);
    await page.locator(".cm-content").press("Control+End");
    await page.keyboard.insertText(name.endsWith(".bas") ? "99 end" : "end");
    await time(`A key to fresh findings in ${name}`, () => findings(page));
    await page.close();
  }
}

async function picture(): Promise<void> {
  const page = await opened(studio, "dark");
  await page.locator(".cm-scroller").evaluate((scroller) => scroller.scrollTo(0, 430));
  await page.waitForFunction(() => Number(document.getElementById("screen")?.dataset.frame) > 150);
  await page.locator(".cm-lineNumbers").getByText("32", { exact: true }).click();
  await page.waitForSelector(".current");
  await page.screenshot({ path: join(ROOT, "docs/studio.png") });
}

try {
  execFileSync(BINARY, ["build", "b-breakout", "-o", game]);
  execFileSync(BINARY, ["studio", "--export", folder]);
  await (process.argv[2] === "picture" ? picture() : figures());
} finally {
  await browser.close();
  rmSync(folder, { recursive: true });
}
