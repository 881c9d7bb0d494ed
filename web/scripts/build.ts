// Rebuilds `dist`, which the binary embeds: each page's template and core.
//
//   npm run build             all of it
//   npm run build -- pages    only the templates, after a change to TypeScript, CSS or HTML
//   npm run build -- quick    all of it, with cores that are quick to build but too big to commit
//
// A further word, `player` or `studio`, leaves the other page as it is.

import { execFileSync } from "node:child_process";
import { mkdirSync, readdirSync, writeFileSync } from "node:fs";
import { homedir } from "node:os";
import { join, resolve } from "node:path";
import { deflateSync } from "node:zlib";
import { toDigits } from "../src/core/packing.ts";
import { PAGES, type Page, template, WEB } from "./bundle.ts";

const ROOT = resolve(WEB, "..");
const TARGET = "wasm32-unknown-unknown";
const words = process.argv.slice(2);
const isQuick = words.includes("quick");

function run(command: string, words: string[], env: Record<string, string> = {}): void {
  execFileSync(command, words, { cwd: ROOT, stdio: "inherit", env: { ...process.env, ...env } });
}

/** Gives the path of the module. */
function compiled(page: Page): string {
  const profile = isQuick ? "web-dev" : "web";
  // Panic messages would otherwise hold paths of the computer that built them.
  const registry = join(process.env.CARGO_HOME ?? join(homedir(), ".cargo"), "registry", "src");
  const flags = readdirSync(registry).map(
    (index) => `--remap-path-prefix=${join(registry, index)}=crates`,
  );
  const build =
    "rustc --lib --crate-type cdylib --locked --no-default-features --target-dir target";
  const choices = ["--target", TARGET, "--profile", profile, "--features", page];
  // A game's page must be small, and needs only the real machine's pace. Guided play needs speed.
  const smallest = page === "player" && !isQuick ? ["--", "-Copt-level=z"] : [];
  const env = { CARGO_ENCODED_RUSTFLAGS: flags.join("\x1f") };
  run("cargo", [...build.split(" "), ...choices, ...smallest], env);
  return join(ROOT, "target", TARGET, profile, "plus4.wasm");
}

function shrunk(module: string): string {
  const features = ["bulk-memory", "nontrapping-float-to-int", "sign-ext"];
  const options = ["-Oz", ...features.map((feature) => `--enable-${feature}`)];
  const [program, output] = [join(WEB, "node_modules/binaryen/bin/wasm-opt"), `${module}.shrunk`];
  run(process.execPath, [program, ...options, module, "-o", output]);
  return output;
}

function packed(module: string): string {
  // Instructions have no alignment, so their position says nothing.
  const method = isQuick ? "-0" : "--lzma2=preset=9e,dict=4MiB,pb=0";
  const options = ["--stdout", "--check=crc32", "--threads=1", method, module];
  return toDigits(execFileSync("xz", options, { maxBuffer: 1 << 26 }));
}

function store(name: string, contents: string | Buffer): void {
  mkdirSync(join(WEB, "dist"), { recursive: true });
  writeFileSync(join(WEB, "dist", name), contents);
  console.log(`${name}: ${contents.length} bytes`);
}

const named = PAGES.filter((page) => words.includes(page));
for (const page of named.length > 0 ? named : PAGES) {
  store(`${page}.html.zz`, deflateSync(template(page), { level: 9 }));
  if (words.includes("pages")) continue;
  const module = compiled(page);
  store(`${page}.core`, packed(page === "player" && !isQuick ? shrunk(module) : module));
}
