// The browser and the binary under test. CHROMIUM and PLUS4 name others.

import { existsSync } from "node:fs";
import { delimiter, join, resolve } from "node:path";
import { WEB } from "../scripts/bundle.ts";

export const ROOT = resolve(WEB, "..");
export const BINARY = resolve(process.env.PLUS4 ?? join(ROOT, "target/debug/plus4"));

const folders = (process.env.PATH ?? "").split(delimiter);
const installed = ["google-chrome", "chromium"]
  .flatMap((name) => folders.map((folder) => join(folder, name)))
  .find(existsSync);

export const launchOptions = {
  executablePath: process.env.CHROMIUM ?? installed,
  args: ["--disable-gpu", "--disable-quic"],
};
