// Writing a game in the studio: the editor, the debugger, guided play and the character editor.

import type { Page } from "@playwright/test";
import {
  editor,
  editorText,
  expect,
  expectAccessible,
  expectNoSideScrolling,
  frame,
  PHONE,
  press,
  runFor,
  screen,
  studioWith,
  test,
  write,
} from "./support.ts";

const COUNTER = `category pur-80
scnclr
do
    total = total + 1
    gosub show
loop
show:
    char 1, 5, 3, "n" + str$(total)
    return
`;

const tab = (page: Page, name: string): Promise<void> => page.getByRole("tab", { name }).click();
const variable = (page: Page, name: string) =>
  page.locator("#variables div", { has: page.getByText(name, { exact: true }) }).locator("dd");

async function openExample(page: Page, title: string): Promise<void> {
  await press(page, "Open");
  await page
    .getByRole("button", { name: new RegExp(`^${title} `) })
    .last()
    .click();
}

test("it colours, completes, explains, checks and runs what is typed", async ({ page, folder }) => {
  await studioWith(page, folder, "a.p4b", "category pur-80\n");
  await editor(page).click();
  await page.keyboard.press("Control+End");
  await page.keyboard.type("scnc");
  await expect(page.getByRole("option", { name: "scnclr" })).toBeVisible();
  await page.keyboard.press("Tab");
  expect(await editorText(page)).toContain("scnclr");
  await page.keyboard.type('\nprint "hi');
  await tab(page, "Palette");
  await press(page, "{red}");
  await page.keyboard.type("there\" ' note\nsound 1, 1100, 5");
  await expect(page.locator("#keyword")).toContainText("sound voice,pitch,frames");
  await expect(page.locator(".cm-line .keyword").last()).toHaveText("sound");
  await expect(page.locator(".cm-line .macro")).toHaveText("{red}");
  await expect(page.locator(".cm-line .comment")).toHaveText("' note");
  await tab(page, "Problems");
  await expect(page.locator("#problems li")).toContainText(["row 4"]);
  await expect(page.locator(".cm-lintRange-error").first()).toBeVisible();
  await expect(screen(page)).toContainText("HITHERE");
  await expect(page.locator("#stop")).toContainText("ILLEGAL QUANTITY");
});

test("the lines are those of plus4 crunch, measured", async ({ page, folder }) => {
  await studioWith(page, folder, "a.p4b", COUNTER);
  folder.plus4("crunch", "a.p4b", "-o", "a.bas");
  const lines = folder.read("a.bas").toString().trimEnd().split("\n");
  await expect(page.locator("#lines code")).toHaveText(lines);
  await expect(page.locator("#lines .gauge")).toHaveText(lines.map((line) => `${line.length}/80`));
  await expect(page.locator("#standing")).toContainText(`${800 - lines.join("").length} to spare`);
  await page.getByLabel("Category").selectOption("PUR-120");
  await expect(page.locator("#standing")).toContainText("Fits PUR-120");
});

test("the debugger breaks, steps both ways and goes back in time", async ({ page, folder }) => {
  await studioWith(page, folder, "a.p4b", COUNTER);
  await runFor(page, 50);
  await expect(page.locator(".cm-line.hot", { hasText: "char 1" })).toBeVisible();
  await page.locator(".cm-lineNumbers").getByText("4", { exact: true }).click();
  await expect(page.locator(".current")).toHaveText("total = total + 1");
  const total = Number(await variable(page, "total").textContent());
  expect(total).toBeGreaterThan(1);
  await page.keyboard.press("F11");
  await expect(variable(page, "total")).toHaveText(`${total + 1}`);
  await page.keyboard.press("Shift+F10");
  await expect(variable(page, "total")).toHaveText(`${total}`);
  await press(page, "Continue");
  await expect(variable(page, "total")).toHaveText(`${total + 1}`);

  await page.getByLabel("Time", { exact: true }).fill("20");
  await expect.poll(() => frame(page)).toBe(20);
  await expect
    .poll(async () => Number(await variable(page, "total").textContent()))
    .toBeLessThan(total);
});

test("a click on a cell names the statement that wrote it", async ({ page, folder }) => {
  await studioWith(
    page,
    folder,
    "a.bas",
    "10 scnclr\n20 a=1:poke 3072+40*3+5,24:b=2\n30 goto 30\n",
  );
  await expect(screen(page)).toContainText("X");
  const box = await page.locator("#screen").boundingBox();
  const scale = (box?.width ?? 0) / 384;
  const position = { x: (32 + 5.5 * 8) * scale, y: (44 + 3.5 * 8) * scale };
  await page.locator("#screen").click({ position });
  await expect(page.locator("#writer")).toContainText("line 20");
  await expect(page.locator(".writer")).toHaveText("poke 3072+40*3+5,24");
  await page.getByLabel("Column", { exact: true }).fill("6");
  await page.keyboard.press("Enter");
  await expect(page.locator(".writer")).toHaveText("scnclr");
});

test("guided play finds a fault, and a click replays it", async ({ page, folder }) => {
  const game = `place = 5
do
    stick = joy(1)
    place = place - (stick = 3) + (stick = 7 and place > 0)
    char 1, place, 5, "x"
loop
`;
  await studioWith(page, folder, "a.p4b", game);
  await tab(page, "Guided play");
  await press(page, "Start");
  await page.locator("#discoveries button", { hasText: "ILLEGAL QUANTITY" }).click();
  await expect(page.locator("#stop")).toContainText("ILLEGAL QUANTITY");
  await expect(page.locator(".current")).toHaveText('char 1, place, 5, "x"');
  await expect(variable(page, "place")).toHaveText("40");
});

test("the character editor reads and writes DATA", async ({ page, folder }) => {
  await studioWith(
    page,
    folder,
    "a.p4b",
    "read a\nprint a\ndata 1, $02, %100, 8, 16, 32, 64, 128\n",
  );
  await tab(page, "Characters");
  const pixel = (row: number, column: number) => page.getByLabel(`Row ${row}, column ${column}`);
  await expect(pixel(1, 8)).toHaveAttribute("aria-pressed", "true");
  await pixel(1, 1).click();
  await page.keyboard.press("ArrowDown");
  await page.keyboard.press("Space");
  await expect.poll(() => editorText(page)).toContain("data 129, $82, %100, 8,");
  await expect(screen(page)).toContainText("129");
  await press(page, "New");
  await expect(page.locator("#glyphs button")).toHaveCount(2);
  await press(page, "Invert");
  await expect.poll(() => editorText(page)).toContain("data 255, 255,");
});

test("the character editor reads and writes a font in hexadecimal", async ({ page, folder }) => {
  const data = "data 1,2,3,4,5,6,7,8\ndata 64,0102040810204080ff00ff00ff00ff00\n";
  await studioWith(page, folder, "a.p4b", `read a\n${data}`);
  await tab(page, "Characters");
  await expect(page.locator("#glyphs button")).toHaveCount(2);
  await expect(page.getByLabel("Row 8, column 8")).toBeInViewport({ ratio: 1 });
  await page.getByLabel("Character 2").click();
  await expect(page.locator("#font-place")).toContainText("255, 0, 255");
  await press(page, "Invert");
  await expect.poll(() => editorText(page)).toContain("010204081020408000ff00ff00ff00ff");
});

test("a source is indented as it is typed, and choices outlast a reload", async ({
  page,
  folder,
}) => {
  await studioWith(page, folder, "a.p4b", "print\n");
  await editor(page).click();
  await page.keyboard.press("Control+End");
  const rows = ["do", "    if a then", "        next_a = 1", "    else", "        a = 2"];
  rows.push("    end if", "    for i = 1 to 2 : next", "loop until 1", "print");
  await page.keyboard.type(rows.map((row) => row.trim()).join("\n"));
  await expect.poll(() => folder.read("a.p4b").toString()).toBe(`print\n${rows.join("\n")}`);
  await expect(page.locator("#stop")).toHaveText("The program has ended");
  await page.locator("#category").selectOption("pur-120");
  await page.reload();
  await expect(page.locator("#standing")).toContainText("PUR-120");
});

test("an endless loop freezes nothing", async ({ page, folder }) => {
  await studioWith(page, folder, "a.bas", "10 rem plus4 cpu 10000\n20 do:loop\n");
  await write(page, '10 print "alive"');
  await expect(screen(page)).toContainText("ALIVE");
});

test("every starter and game runs, with no error found", async ({ page, folder }) => {
  await page.goto(await folder.serve());
  const examples = [
    ["Hello", "HELLO, WORLD"],
    ["Star catcher", "LIVES"],
    ["Your own characters", "@"],
    ["Bitmap", ""],
    ["B-Breakout", "P="],
    ["A listing", "P="],
  ] as const;
  await expect(screen(page)).toContainText("LIVES");
  for (const [title, text] of examples) {
    await openExample(page, title);
    await expect(page.locator("#lines")).toHaveAttribute("aria-busy", "false");
    await expect(page.locator("#standing")).toContainText("Fits PUR-80");
    await expect(page.locator("#problems .error")).toHaveCount(0);
    await expect(screen(page)).toContainText(text);
  }
  await expect(page.locator("#games li")).toHaveCount(6);
});

test("it is labelled, legible in both themes, and worked by keys", async ({ page, folder }) => {
  await studioWith(page, folder, "a.p4b", `${COUNTER}data 1,2,3,4,5,6,7,8\n`);
  await expectAccessible(page);
  await press(page, "Switch between light and dark");
  await page.getByRole("tab", { name: "Lines" }).focus();
  for (const name of ["Problems", "Palette", "Characters"]) {
    await page.keyboard.press("ArrowRight");
    await expect(page.getByRole("tabpanel", { name })).toBeVisible();
  }
  await expectAccessible(page);

  await editor(page).focus();
  await page.keyboard.press("Control+Enter");
  await expect(page.locator("#keys")).toBeFocused();
  await page.keyboard.press("Tab");
  await expect(page.getByRole("button", { name: "Pause" })).toBeFocused();
  await editor(page).focus();
  await page.keyboard.press("Escape");
  await page.keyboard.press("Tab");
  await expect(editor(page)).not.toBeFocused();
  await page.reload();
  await expect(page.locator("html")).toHaveAttribute("data-theme", "dark");
});

test.describe("on a phone", () => {
  test.use(PHONE);

  test("the editor and the machine each fit", async ({ page, folder }) => {
    await page.goto(await folder.serve());
    await expect(editor(page)).toContainText("STAR CATCHER");
    await expectNoSideScrolling(page);
    await press(page, "Machine");
    await expect(page.locator("#stick")).toBeInViewport();
    await expectNoSideScrolling(page);
    await expectAccessible(page);
    await page.setViewportSize({ width: 844, height: 390 });
    await expect(page.locator("#stick")).toBeInViewport({ ratio: 1 });
    await expect(page.locator("#fire")).toBeInViewport({ ratio: 1 });
    await press(page, "Code");
    await editor(page).tap();
    expect((await page.locator("#editor").boundingBox())?.height).toBeGreaterThan(190);
  });
});
