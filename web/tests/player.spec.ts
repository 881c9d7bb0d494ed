// The page that `plus4 build -o game.html` writes, opened from a file.

import type { Page } from "@playwright/test";
import {
  B_BREAKOUT,
  expect,
  expectAccessible,
  expectNoSideScrolling,
  type Folder,
  frame,
  PHONE,
  pixelsUnlike,
  press,
  runFor,
  screen,
  test,
} from "./support.ts";

const SHOWS_STICK = '10 print"{home}stick"joy(1)"  ":goto 10';
const ECHOES = '10 input a$:print"<"a$">":goto 10';

/** The row in which B-Breakout's paddle starts, if it is drawn just now. */
async function paddle(page: Page): Promise<number | undefined> {
  const rows = ((await screen(page).textContent()) ?? "").split("\n");
  const row = rows.findIndex((text) => text[1] === "▌");
  return row < 0 ? undefined : row;
}

/** Replays the play so far on the native binary, and compares the pictures. */
async function expectNativePicture(page: Page, folder: Folder, ...run: string[]): Promise<string> {
  await press(page, "Pause");
  await expect(page.getByRole("button", { name: "Continue" })).toBeVisible();
  const replay = await folder.download(page, page.getByRole("button", { name: "Save a replay" }));
  folder.plus4(...run, "--headless", "--input", replay, "--png", "native.png");
  await expect.poll(() => pixelsUnlike(page, folder.read("native.png"))).toBe(0);
  return folder.read(replay).toString();
}

test("B-Breakout plays by key as it does natively, offline", async ({ page, context, folder }) => {
  const [address, requests] = [folder.page(B_BREAKOUT), [] as string[]];
  context.on("request", (request) => requests.push(request.url()));
  await context.setOffline(true);
  await page.goto(address);
  await expect(page.getByRole("heading", { level: 1 })).toHaveText("B-Breakout");
  await expect(page.locator("#controls")).toContainText("Up and Down");
  await expect(page.locator("#lines li")).toHaveCount(10);
  await expect(page.locator("#lines .gauge").first()).toHaveText("76/80");
  await page.keyboard.down("ArrowDown");
  await expect.poll(() => paddle(page)).toBeGreaterThan(9);
  await page.keyboard.up("ArrowDown");
  expect(await expectNativePicture(page, folder, B_BREAKOUT)).toContain("joy1 down");
  expect(requests.filter((url) => !/^(blob|data):/.test(url))).toEqual([address]);
  await expectAccessible(page);
});

test.describe("on a phone", () => {
  test.use(PHONE);

  async function touch(page: Page, ...fingers: [id: string, x: number, y: number][]) {
    const session = await page.context().newCDPSession(page);
    const touchPoints = [];
    for (const [id, x, y] of fingers) {
      const box = await page.locator(id).boundingBox();
      if (!box) throw new Error(`${id} is not shown`);
      const at = { x: box.x + box.width * x, y: box.y + box.height * y };
      touchPoints.push({ ...at, id: touchPoints.length });
    }
    await session.send("Input.dispatchTouchEvent", { type: "touchStart", touchPoints });
    return () => session.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
  }

  test("B-Breakout plays by touch as it does natively", async ({ page, folder }) => {
    await page.goto(folder.page(B_BREAKOUT));
    await runFor(page, 1);
    const lift = await touch(page, ["#stick", 0.5, 0.95]);
    await expect.poll(() => paddle(page)).toBeGreaterThan(9);
    await lift();
    expect(await expectNativePicture(page, folder, B_BREAKOUT)).toContain("joy1 down");
    await expectNoSideScrolling(page);
  });

  test("a listing with no place to break its lines still fits", async ({ page, folder }) => {
    await page.goto(folder.page("a.bas", `10 data ${",".repeat(200)}`));
    await expect(page.locator("#lines li")).toHaveCount(1);
    await expectNoSideScrolling(page);
  });

  test("the stick and the fire button work at once", async ({ page, folder }) => {
    await page.goto(folder.page("a.bas", SHOWS_STICK));
    await expect(screen(page)).toContainText("STICK 0");
    const lift = await touch(page, ["#stick", 0.8, 0.2], ["#fire", 0.5, 0.5]);
    await expect(screen(page)).toContainText("STICK 130");
    await lift();
    await expect(screen(page)).toContainText("STICK 0");
  });

  test("its own keyboard types, even while it composes a word", async ({ page, folder }) => {
    await page.goto(folder.page("a.bas", ECHOES));
    await expect(screen(page)).toContainText("?");
    await page.getByRole("button", { name: "Keyboard", exact: true }).tap();
    await expect(page.locator("#keys")).toBeFocused();
    await expect(page.locator("#keys")).toHaveAttribute("inputmode", "text");
    const session = await page.context().newCDPSession(page);
    for (const text of ["H", "Hx", "Hel"]) {
      const at = text.length;
      await session.send("Input.imeSetComposition", { text, selectionStart: at, selectionEnd: at });
    }
    await session.send("Input.insertText", { text: "Hello" });
    await page.keyboard.press("Enter");
    await expect(screen(page)).toContainText("<HELLO>");
  });
});

test("keys type what they say on any layout", async ({ page, folder }) => {
  await page.goto(folder.page("a.bas", ECHOES));
  await expect(screen(page)).toContainText("?");
  const strokes = [
    { code: "KeyY", key: "z" },
    { code: "KeyQ", key: "a" },
    { code: "Digit1", key: "1", shiftKey: true },
    { code: "KeyQ", key: "@", ctrlKey: true, altKey: true },
    { code: "KeyB", key: "B" },
    { code: "Enter", key: "Enter" },
  ];
  for (const stroke of strokes) {
    for (const type of ["keydown", "keyup"]) await page.dispatchEvent("#keys", type, stroke);
  }
  await expect(screen(page)).toContainText("<ZA1@B>");
});

test("a game pad is the stick", async ({ page, folder }) => {
  await page.goto(folder.page("a.bas", SHOWS_STICK));
  await expect(screen(page)).toContainText("STICK 0");
  for (const [axes, button, value] of [
    [[-0.9, 0.1], 0, 135],
    [[0.1, 0], 13, 5],
  ] as const) {
    await page.evaluate(
      ([axes, held]) => {
        const buttons = Array.from({ length: 16 }, (_, index) => ({ pressed: index === held }));
        navigator.getGamepads = () => [null, { axes, buttons } as unknown as Gamepad];
      },
      [axes, button] as const,
    );
    await expect(screen(page)).toContainText(`STICK ${value} `);
  }
});

test("it pauses, rewinds, restarts and fills the screen", async ({ page, folder }) => {
  await page.goto(folder.page("a.bas", '10 get a$:print a$;:if a$="" then 10\n20 goto 10'));
  await runFor(page, 100);
  await page.keyboard.press("x");
  await expect(screen(page)).toContainText("X");
  await page.keyboard.press("Control+p");
  await expect(page.locator("#notice")).toContainText("Paused");
  const paused = await frame(page);
  await page.keyboard.down("PageUp");
  await expect(screen(page)).not.toContainText("X");
  await page.keyboard.up("PageUp");
  expect(await frame(page)).toBeLessThan(paused);
  await press(page, "Continue");
  await page.keyboard.press("y");
  await expect(screen(page)).toContainText("Y");
  await press(page, "Restart");
  await expect(screen(page)).not.toContainText("Y");
  await press(page, "Full screen");
  await expect(page.locator("#console:fullscreen")).toBeVisible();
});

test("sound starts with the first key", async ({ page, folder }) => {
  await page.addInitScript(() => {
    const copy = AudioBuffer.prototype.copyToChannel;
    AudioBuffer.prototype.copyToChannel = function (samples, channel) {
      if (samples.some((sample) => Math.abs(sample) > 0.05)) document.body.dataset.heard = "yes";
      copy.call(this, samples, channel);
    };
  });
  await page.goto(folder.page("a.bas", "10 vol 8:sound 1,770,60:goto 10"));
  await runFor(page, 20);
  await expect(page.locator("body")).not.toHaveAttribute("data-heard");
  await page.keyboard.press("a");
  await expect(page.locator("body")).toHaveAttribute("data-heard", "yes");
});

test("what a game saves outlives a reload, apart for each game", async ({ page, folder }) => {
  const counter = `10 open 2,8,2,"n,s,r":if ds<20 then input#2,n
20 close 2:n=n+1:open 2,8,2,"@0:n,s,w":print#2,n:close 2:print"visit"n`;
  const [first, second] = [folder.page("a.bas", counter), folder.page("a.bas", `${counter}:rem`)];
  for (const [address, visit] of [
    [first, 1],
    [first, 2],
    [second, 1],
    [first, 3],
  ] as const) {
    await page.goto(address);
    await expect(screen(page)).toContainText(`VISIT ${visit}`);
  }
});

test("a program's text and name stay text", async ({ page, folder }) => {
  const markup = "</script><script>throw 1</script><!--<img src=x>";
  const name = "<b>&amp;<!-- slot:data -->";
  await page.goto(folder.page(`${name}.p4b`, `' ${markup}\nprint "${markup}"`));
  await expect(page).toHaveTitle(name);
  await expect(page.getByRole("heading", { level: 1 })).toHaveText(name);
  await expect(page.locator("#about")).toHaveText(markup);
  await expect(page.locator("#lines code")).toContainText(markup);
  await expect(screen(page)).toContainText("</SCRIPT>");
  await expect(page.locator("img, b")).toHaveCount(0);
});

test("the page is the machine that was asked for", async ({ page, folder }) => {
  const options = ["--ntsc", "--model", "c16"];
  await page.goto(folder.page("a.bas", "10 color 0,3,4:print fre(0)\n20 goto 20", ...options));
  await expect(screen(page)).toContainText(/12\d\d\d/);
  await expectNativePicture(page, folder, "a.bas", ...options);
});
