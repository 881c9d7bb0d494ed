// What the tests share: a folder to run plus4 in, a served studio, and ways to read a page.

import { type ChildProcess, execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { AxeBuilder } from "@axe-core/playwright";
import { test as base, expect, type Locator, type Page } from "@playwright/test";
import { BINARY, ROOT } from "./browser.ts";

export { expect };
export const B_BREAKOUT = join(ROOT, "programs/b-breakout.bas");

export class Folder {
  readonly servers: ChildProcess[] = [];

  constructor(private readonly root: string) {
    mkdirSync(root, { recursive: true });
  }

  path(name: string): string {
    return join(this.root, name);
  }

  write(name: string, contents: string | Uint8Array): void {
    writeFileSync(this.path(name), contents);
  }

  read(name: string): Buffer {
    return readFileSync(this.path(name));
  }

  plus4(...words: string[]): string {
    return execFileSync(BINARY, words, { cwd: this.root, encoding: "utf8", stdio: "pipe" });
  }

  /** Builds a program's page, and gives its address. */
  page(name: string, text?: string, ...options: string[]): string {
    if (text !== undefined) this.write(name, text);
    const output = `${crypto.randomUUID()}.html`;
    this.plus4("build", name, "-o", output, ...options);
    return pathToFileURL(this.path(output)).href;
  }

  /** Starts `plus4 studio`, and gives its address. */
  async serve(...words: string[]): Promise<string> {
    const options = ["studio", "--no-open", "--port", "0", ...words];
    const server = spawn(BINARY, options, { cwd: this.root });
    this.servers.push(server);
    return String((await once(server.stdout, "data"))[0]).trim();
  }

  /** Saves what a click downloads, and gives its name. */
  async download(page: Page, button: Locator): Promise<string> {
    const [download] = await Promise.all([page.waitForEvent("download"), button.click()]);
    await download.saveAs(this.path(download.suggestedFilename()));
    return download.suggestedFilename();
  }
}

export const test = base.extend<{ folder: Folder }>({
  folder: async ({ context }, use, info) => {
    const [folder, errors] = [new Folder(info.outputPath()), [] as string[]];
    context.on("weberror", (error) => errors.push(String(error.error())));
    await use(folder);
    for (const server of folder.servers) server.kill();
    expect(errors).toEqual([]);
  },
});

export const PHONE = { viewport: { width: 390, height: 780 }, hasTouch: true, isMobile: true };

export const screen = (page: Page): Locator => page.locator("#screen-text");
export const press = (page: Page, name: string): Promise<void> =>
  page.getByRole("button", { name, exact: true }).click();

export async function frame(page: Page): Promise<number> {
  return Number(await page.locator("#screen").getAttribute("data-frame"));
}

/** Waits for the machine to run some frames. */
export async function runFor(page: Page, frames: number): Promise<void> {
  await expect.poll(() => frame(page)).toBeGreaterThan((await frame(page)) + frames);
}

/** How many of the canvas's pixels differ from those of a PNG, enlarged to its size. */
export function pixelsUnlike(page: Page, png: Buffer): Promise<number> {
  return page.locator("#picture").evaluate(
    async (canvas: HTMLCanvasElement, bytes) => {
      const { width, height } = canvas;
      const wanted = new OffscreenCanvas(width, height).getContext("2d");
      if (!wanted) throw new Error("no canvas");
      wanted.imageSmoothingEnabled = false;
      const picture = await createImageBitmap(new Blob([Uint8Array.from(bytes)]));
      wanted.drawImage(picture, 0, 0, width, height);
      const shown = canvas.getContext("2d")?.getImageData(0, 0, width, height).data;
      const { data } = wanted.getImageData(0, 0, width, height);
      return data.filter((value, at) => value !== shown?.[at]).length;
    },
    [...png],
  );
}

export async function expectAccessible(page: Page): Promise<void> {
  const { violations } = await new AxeBuilder({ page }).setLegacyMode().analyze();
  const found = violations.flatMap(({ id, nodes }) =>
    nodes.map(({ target }) => `${id}: ${target}`),
  );
  expect(found).toEqual([]);
}

export async function expectNoSideScrolling(page: Page): Promise<void> {
  const width = await page.evaluate(() => document.documentElement.scrollWidth);
  expect(width).toBeLessThanOrEqual(page.viewportSize()?.width ?? 0);
}

export const editor = (page: Page): Locator =>
  page.getByRole("textbox", { name: "Program", exact: true });

export async function editorText(page: Page): Promise<string> {
  return (await page.locator(".cm-line").allTextContents()).join("\n");
}

/** Replaces all that is in the editor. */
export async function write(page: Page, text: string): Promise<void> {
  await expect(page.locator("#saved")).not.toBeEmpty();
  await editor(page).press("Control+a");
  await page.keyboard.insertText(text);
  await expect.poll(() => editorText(page)).toBe(text);
}

/** Opens bytes in the studio as if they had been dropped on it. */
export async function drop(page: Page, name: string, contents: string | Buffer): Promise<void> {
  await expect(page.locator("#saved")).not.toBeEmpty();
  await page.evaluate(
    ([name, base64]) => {
      const dataTransfer = new DataTransfer();
      const bytes = Uint8Array.from(atob(base64), (byte) => byte.charCodeAt(0));
      dataTransfer.items.add(new File([bytes], name));
      const event = new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true });
      document.querySelector(".cm-content")?.dispatchEvent(event);
    },
    [name, Buffer.from(contents).toString("base64")] as const,
  );
}

/** A studio with this program in its editor, crunched and running. */
export async function studioWith(
  page: Page,
  folder: Folder,
  name: string,
  text: string,
): Promise<void> {
  folder.write(name, text);
  await page.goto(await folder.serve(name));
  await expect(page.locator("#lines")).toHaveAttribute("aria-busy", "false");
}
