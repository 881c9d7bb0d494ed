// The committed files in `dist`, against the source. No browser is needed for these.

import { execFileSync, spawnSync } from "node:child_process";
import { createHash } from "node:crypto";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { inflateSync } from "node:zlib";
import { expect, test } from "@playwright/test";
import { PAGES, type Page, template, WEB } from "../scripts/bundle.ts";
import { instantiate } from "../src/core/instance.ts";
import { decode, encode, LENGTH_BYTES } from "../src/core/message.ts";
import { compile } from "../src/core/packing.ts";
import type { Input, Work } from "../src/core/protocol.ts";
import { KEYWORDS } from "../src/studio/editor/keywords.ts";
import { BINARY, ROOT } from "./browser.ts";
import { Folder } from "./support.ts";

const STALE = "web/dist is out of date: run `npm run build` in web/";
const CASES = join(ROOT, "tests/conformance/cases");
const SECONDS = 700;

const built = (name: string): Buffer => readFileSync(join(WEB, "dist", name));
const core = async (page: Page) => instantiate(await compile(built(`${page}.core`).toString()));
const digest = (bytes: Uint8Array): string => createHash("sha1").update(bytes).digest("hex");

/** Gives the same messages to a committed core and to the binary, and compares every reply. */
async function expectSameReplies(page: Page, messages: Uint8Array<ArrayBuffer>[]): Promise<void> {
  const length = (message: Uint8Array) => new Uint8Array(Uint32Array.of(message.length).buffer);
  const input = Buffer.concat(messages.flatMap((message) => [length(message), message]));
  let rest = execFileSync(BINARY, ["studio", "--answer", page], { input, maxBuffer: 1 << 30 });
  const answer = await core(page);
  for (const message of messages) {
    const end = LENGTH_BYTES + rest.readUInt32LE();
    const [native, reply] = [new Uint8Array(rest.subarray(LENGTH_BYTES, end)), answer(message)];
    rest = rest.subarray(end);
    const [expected, found] = [decode(native), decode(reply)];
    const about = `${STALE}\n${Buffer.from(message.subarray(LENGTH_BYTES, 80))}`;
    expect(found.value, about).toEqual(expected.value);
    expect(digest(found.attachment), about).toBe(digest(expected.attachment));
  }
}

/** Ticks a fifth of a second apart, with one of these inputs in each. */
function ticks(inputs: (Input | null)[], start = 0): Uint8Array<ArrayBuffer>[] {
  return inputs.map((input, index) =>
    encode("tick", { seconds: start + index / 5, inputs: input ? [input] : [], rate: 8000 }),
  );
}

const stick = { up: false, down: true, left: false, right: true, fire: true };
const key = { id: 1, key: "ArrowLeft", shift: false, ctrl: false, alt: false };
const wait = (count: number): null[] => Array(count).fill(null);
const PLAY: (Input | null)[] = [
  ...[...wait(20), { stick }, ...wait(5), { press: key }, null, { release: 1 }, { tap: " " }],
  ...[{ paste: "12\n" }, { rewind: true }, null, { rewind: false }, "blur", "pause", null, "pause"],
  ...[{ tap: "Escape" }, null, "restart", ...wait(3)],
] as (Input | null)[];

/** The recorded programs of one group, in the format that `tests/conformance/case.rs` describes. */
function recorded(group: string): { name: string; program: Buffer; script: string }[] {
  const cases = readFileSync(join(CASES, group), "utf8").split(/^= /m).slice(1);
  return cases.map((text) => {
    const rows = text.split("\n");
    const marked = (mark: string): Buffer => {
      const joined = rows.filter((row) => row.startsWith(mark)).map((row) => row.slice(2));
      const bytes = Buffer.from(joined.join("\n")).toString("latin1");
      const unescaped = bytes.replace(/\\(..)/g, (_, hex) =>
        String.fromCharCode(Number(`0x${hex}`)),
      );
      return Buffer.from(unescaped, "latin1");
    };
    return { name: rows[0] ?? "", program: marked("|"), script: marked(">").toString() };
  });
}

/** What `plus4 build` tells a page's core to start. */
function startOf(folder: Folder, name: string): Uint8Array<ArrayBuffer> {
  folder.plus4("build", name, "-o", "page.html");
  const data = /id="data"[^>]*>(.*?)<\/script>/.exec(folder.read("page.html").toString())?.[1];
  return encode("start", { setup: JSON.parse(data ?? "").setup, disk: null });
}

for (const page of PAGES) {
  test(`the ${page}'s template is built from the source`, () => {
    expect(inflateSync(built(`${page}.html.zz`)).toString() === template(page), STALE).toBe(true);
  });
}

for (const group of readdirSync(CASES)) {
  test(`the recorded cases of ${group} give the same RAM in both cores as natively`, async () => {
    const [folder, studio, cases] = [
      new Folder(test.info().outputPath()),
      await core("studio"),
      recorded(group),
    ];
    expect(cases.length).toBeGreaterThan(0);
    const played = cases.flatMap(({ name, program, script }) => {
      folder.write(name, program);
      folder.write("input", script);
      const options = `--headless --seconds ${SECONDS} --input input --ram ram`.split(" ");
      const { status } = spawnSync(BINARY, [name, ...options], { cwd: folder.path(".") });
      expect([0, 1], name).toContain(status);
      const run = encode("headless", { name, script, seconds: SECONDS }, program);
      const ram = decode(studio(run)).attachment;
      expect(digest(ram), `${name}; ${STALE}`).toBe(digest(folder.read("ram")));
      // A game's page takes no script, so each case gets a second, and some keys.
      const keys = ticks([null, null, { paste: "1\n" }, null, null, null]);
      return [startOf(folder, name), ...keys, encode("memory", {})];
    });
    await expectSameReplies("player", played);
  });
}

test("the player's core plays the games as the source does", async () => {
  const folder = new Folder(test.info().outputPath());
  const games = readdirSync(join(ROOT, "programs")).filter((name) => name.endsWith(".bas"));
  const play = (name: string) => [
    startOf(folder, join(ROOT, "programs", name)),
    ...ticks(PLAY),
    encode("recording", {}),
    encode("memory", {}),
  ];
  await expectSameReplies("player", games.flatMap(play));
});

test("the studio's core gives the answers that the source does", async () => {
  const files = [
    ...["catch.p4b", "font.p4b"].map((name) => `web/starters/${name}`),
    ...["b-breakout.bas", "b-breakout.p4b", "twelve-walls.p4b"].map((name) => `programs/${name}`),
  ];
  const works = files.map((file): Work => {
    const text = readFileSync(join(ROOT, file), "utf8");
    return { name: file.replace(/.*\//, ""), text, category: null, standard: null };
  });
  const player = { html: "<!-- slot:title --><!-- slot:data -->", core: "" };
  const messages = works.flatMap((work) => [
    encode("import", { name: work.name }, Buffer.from(work.text)),
    encode("colours", work),
    encode("check", { ...work, text: `${work.text}99 sound 1,2000,1:goto 98\n` }),
    encode("glyphs", { program: work, cursor: null }),
    encode("redraw", { program: work, from: null, rows: [1, 2, 3, 4, 5, 6, 7, 8] }),
    encode("link", work),
    encode("expand", work),
    encode("launch", work),
    ...ticks(PLAY),
    encode("breakpoints", { rows: [5, 25] }),
    ...ticks(wait(5), 100),
    ...(["step", "next", "back", { seek: 25 }] as const).flatMap((command) => [
      encode("command", { command }),
      encode("look", {}),
    ]),
    encode("why", { column: 2, row: 0 }),
    ...(["listing", "prg", "d64", "html", "gif", "zip"] as const).map((format) =>
      encode("export", { format, player }),
    ),
    encode("explore", work),
    ...wait(10).map(() => encode("exploreOn", {})),
  ]);
  await expectSameReplies("studio", [encode("vocabulary", {}), ...messages]);
});

test("every keyword has its help", async () => {
  const { keywords } = decode<"vocabulary">((await core("studio"))(encode("vocabulary", {}))).value;
  // The machine stores GETKEY as GET and KEY.
  expect(Object.keys(KEYWORDS)).toEqual([...keywords.map(({ word }) => word), "getkey"].sort());
});
