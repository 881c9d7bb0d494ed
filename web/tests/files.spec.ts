// Getting work into and out of the studio, and never losing it.

import { readdirSync, rmSync } from "node:fs";
import { pathToFileURL } from "node:url";
import { deflateSync } from "node:zlib";
import type { Page } from "@playwright/test";
import {
  B_BREAKOUT,
  drop,
  editor,
  editorText,
  expect,
  press,
  runFor,
  screen,
  studioWith,
  test,
  write,
} from "./support.ts";

const alert = (page: Page) => page.locator("#banners");

function drafts(page: Page): Promise<string[]> {
  return page.evaluate(() =>
    Object.entries(localStorage)
      .filter(([key]) => key.startsWith("plus4.draft."))
      .map(([, draft]) => JSON.parse(draft).text),
  );
}

test("edits go to the served file, and to no other", async ({ page, folder }) => {
  await studioWith(page, folder, "a.bas", "\ufeff10 print 1\r\n20 print 2\r\n");
  await write(page, "10 print 3\n20 print 4");
  await expect.poll(() => folder.read("a.bas").toString()).toBe("10 print 3\r\n20 print 4");
  await page.reload();
  await expect(editor(page)).toContainText("print 4");

  await drop(page, "other.bas", "10 print 5");
  await expect(page.getByLabel("The program's name")).toHaveValue("other.bas");
  await write(page, "10 print 6");
  await expect(screen(page)).toContainText("6");
  expect(folder.read("a.bas").toString()).toContain("print 4");
  expect(readdirSync(folder.path("."))).toEqual(["a.bas"]);
});

test("a file that has changed elsewhere is not overwritten unasked", async ({ page, folder }) => {
  await studioWith(page, folder, "a.bas", "10 rem first");
  folder.write("a.bas", "10 rem theirs");
  await write(page, "10 rem mine");
  await expect(alert(page)).toContainText("changed elsewhere");
  expect(folder.read("a.bas").toString()).toBe("10 rem theirs");
  await press(page, "Use mine");
  await expect.poll(() => folder.read("a.bas").toString()).toBe("10 rem mine");
  expect(await drafts(page)).toContain("10 rem theirs");
});

test("what was typed outlives the file's being replaced or deleted", async ({ page, folder }) => {
  const comeBack = () => page.evaluate(() => dispatchEvent(new Event("focus")));
  await studioWith(page, folder, "a.bas", "10 rem first");
  await write(page, "10 rem mine");
  await expect.poll(() => folder.read("a.bas").toString()).toBe("10 rem mine");
  await expect(page.locator("#saved")).toHaveText("Saved to the file");
  folder.write("a.bas", "10 rem theirs");
  await comeBack();
  await expect(editor(page)).toContainText("theirs");
  expect(await drafts(page)).toContain("10 rem mine");
  rmSync(folder.path("a.bas"));
  await comeBack();
  await expect(alert(page)).toContainText("gone or empty");
  await expect(editor(page)).toContainText("theirs");
  await page.keyboard.press("Control+s");
  await expect(page.locator("#saved")).toHaveText("Saved to the file");
  expect(folder.read("a.bas").toString()).toBe("10 rem theirs");
});

test("another page can neither read nor write the file", async ({ page, folder }) => {
  folder.write("a.bas", "10 rem secret");
  const [served, other] = [new URL(await folder.serve("a.bas")), await folder.serve()];
  await page.goto(`${other}nothing`);
  const outcomes = await page.evaluate(
    ([file, key]) => {
      const headers = { authorization: `Bearer ${key}` };
      const tries: RequestInit[] = [
        {},
        { headers },
        { method: "PUT", headers, body: "lost" },
        { method: "POST", mode: "no-cors", body: "lost" },
      ];
      const read = async (init: RequestInit) => (await fetch(file, init)).text();
      return Promise.all(tries.map((init) => read(init).catch(() => "")));
    },
    [`${served.origin}/file`, served.hash.slice("#key=".length)] as const,
  );
  expect(outcomes).toEqual(["", "", "", ""]);
  expect(folder.read("a.bas").toString()).toBe("10 rem secret");
});

test("a draft outlives a reload, an example and a second tab", async ({
  page,
  context,
  folder,
}) => {
  const address = await folder.serve();
  await page.goto(address);
  await write(page, "print 1");
  await page.reload();
  await expect(editor(page)).toHaveText("print 1");

  const second = await context.newPage();
  await second.goto(address);
  await expect(editor(second)).toHaveText("print 1");
  await write(second, "print 2");
  await expect.poll(() => drafts(page)).toContain("print 2");
  await write(page, "print 3");
  await expect(alert(page)).toContainText("Another tab");
  await second.reload();
  await expect(editor(second)).toHaveText("print 2");

  await press(page, "Open");
  await page.getByRole("button", { name: "Hello" }).click();
  await expect(editor(page)).toContainText("HELLO");
  expect(await drafts(page)).toEqual(expect.arrayContaining(["print 2", "print 3"]));
});

test("a link holds the program, and a bad one costs nothing", async ({ page, folder }) => {
  folder.plus4("studio", "--export", "site");
  const address = pathToFileURL(folder.path("site/index.html")).href;
  await page.goto(address);
  await write(page, 'print "shared" \' ✓ </script>');
  await press(page, "Share");
  await expect(page.locator("#link")).toHaveValue(/#v1\./);
  const link = await page.locator("#link").inputValue();
  await page.keyboard.press("Escape");
  await write(page, "print 2");

  const huge = deflateSync(Buffer.alloc(50_000_000)).toString("base64url");
  const bad = [
    [link.slice(0, -6), "damaged or cut short"],
    [link.replace("#v1.", "#v2."), "newer plus4"],
    [`${address}#v1.${huge}`, "over 1 MiB"],
  ] as const;
  for (const [damaged, message] of bad) {
    await page.goto(damaged);
    await expect(alert(page)).toContainText(message);
    expect(await editorText(page)).toBe("print 2");
  }
  await page.goto("about:blank");
  await page.goto(link);
  await expect(editor(page)).toHaveText('print "shared" \' ✓ </script>');
  await expect(screen(page)).toContainText("SHARED");
  expect(await drafts(page)).toContain("print 2");
});

test("it opens what plus4 reads, and says why it cannot open the rest", async ({
  page,
  folder,
}) => {
  for (const name of ["one", "two"]) {
    folder.write(`${name}.bas`, `10 print "${name}":getkey a$:print "got "a$`);
    folder.plus4("build", `${name}.bas`, "-o", "both.d64");
  }
  folder.plus4("build", "one.bas", "-o", "one.prg");
  await page.goto(await folder.serve());
  await drop(page, "one.prg", folder.read("one.prg"));
  await expect(screen(page)).toContainText("ONE");
  folder.plus4("two.bas", "--headless", "--save-state", "saved.state");
  await drop(page, "saved.state", folder.read("saved.state"));
  await expect(editor(page)).toContainText('"two"');
  await drop(page, "both.d64", folder.read("both.d64"));
  await page.getByRole("button", { name: "two.bas" }).click();
  await expect(screen(page)).toContainText("TWO");
  await drop(page, "keys.input", "idle type q");
  await expect(screen(page)).toContainText("GOT Q");

  const bad = [
    ["cut.d64", folder.read("both.d64").subarray(0, 999)],
    ["cut.prg", folder.read("one.prg").subarray(0, 9)],
    ["cut.state", folder.read("saved.state").subarray(0, 99)],
    ["photo.png", Buffer.from([137, 80, 78, 71, 0, 0, 0, 13])],
    ["game.html", Buffer.from("<!doctype html>")],
    ["empty.prg", Buffer.alloc(0)],
    ["huge.bas", Buffer.alloc(1_100_000, "x")],
  ] as const;
  for (const [name, bytes] of bad) {
    await drop(page, name, bytes);
    await expect(alert(page)).toContainText(new RegExp(`${name} cannot be opened: \\w+`));
  }
  await expect(editor(page)).toContainText('"two"');
});

test("its downloads are those of the commands", async ({ page, folder }) => {
  folder.plus4("expand", B_BREAKOUT, "-o", "source.p4b");
  await studioWith(page, folder, "game.p4b", folder.read("source.p4b").toString());
  await runFor(page, 20);
  const download = async (name: string): Promise<Buffer> => {
    await press(page, "Download");
    return folder.read(await folder.download(page, page.getByRole("button", { name })));
  };
  for (const ending of ["prg", "d64", "html"]) {
    folder.plus4("build", "game.p4b", "-o", `native.${ending}`);
    const bytes = await download(`(${ending.toUpperCase()})`);
    expect(bytes.equals(folder.read(`native.${ending}`)), ending).toBe(true);
  }
  await download("Listing The lines");
  expect(folder.plus4("list", "game.bas")).toBe(folder.plus4("list", "native.prg"));
  expect((await download("(GIF)")).subarray(0, 6).toString()).toBe("GIF89a");
  const entry = (await download("(ZIP)")).toString("latin1");
  for (const ending of ["d64", "prg", "png", "html", "p4b"])
    expect(entry).toContain(`game.${ending}`);
});
