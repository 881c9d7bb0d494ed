// Makes one HTML template of each page's markup, styles and scripts. `plus4` fills in the slots
// that are left, `title` and `data`.

import { createHash } from "node:crypto";
import { existsSync, readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { type BuildOptions, buildSync } from "esbuild";

export const PAGES = ["player", "studio"] as const;
export type Page = (typeof PAGES)[number];

export const WEB = fileURLToPath(new URL("..", import.meta.url));

const ICON = `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 8 8"><rect width="8" height="8" rx="2" fill="#5138c4"/><path d="M4 2v4M2 4h4" stroke="#fff" stroke-width="1.3"/></svg>`;

const read = (path: string): string => readFileSync(`${WEB}/${path}`, "utf8");

function bundle(entry: string, options: BuildOptions = {}): string {
  const { outputFiles } = buildSync({
    absWorkingDir: WEB,
    entryPoints: [entry],
    bundle: true,
    minify: true,
    write: false,
    target: ["chrome123", "firefox120", "safari17.5"],
    loader: { ".p4b": "text" },
    ...options,
  });
  return outputFiles?.[0]?.text ?? "";
}

/** The licences of the editor's packages, which ask to go wherever their code does. */
function notices(): string {
  const packages: Record<string, { dev?: boolean }> = JSON.parse(
    read("package-lock.json"),
  ).packages;
  const bundled = Object.keys(packages).filter((path) => path && !packages[path]?.dev);
  // The others have theirs in a comment, which esbuild keeps.
  const licensed = bundled.filter((path) => existsSync(`${WEB}/${path}/LICENSE`));
  const texts = licensed.map(
    (path) => `${path.replace("node_modules/", "")}\n${read(`${path}/LICENSE`)}`,
  );
  return `<!--\n${texts.join("\n")}-->`;
}

export function template(page: Page): string {
  const define = { WORKER_SCRIPT: JSON.stringify(bundle("src/core/worker.ts")) };
  const script = bundle(`src/${page}/main.ts`, { define });
  const policy = [
    "default-src 'none'",
    `script-src 'sha256-${createHash("sha256").update(script).digest("base64")}' 'wasm-unsafe-eval'`,
    "worker-src blob:",
    "style-src 'unsafe-inline'",
    "img-src data:",
    ...(page === "studio" ? ["connect-src 'self'"] : []),
  ];
  const slots: Record<string, string> = {
    head: [
      `<meta http-equiv="Content-Security-Policy" content="${policy.join("; ")}">`,
      `<link rel="icon" href="data:image/svg+xml,${encodeURIComponent(ICON)}">`,
      `<style>${bundle(`src/${page}/style.css`)}</style>`,
    ].join("\n"),
    console: read("src/console/console.html"),
    script: `<script>${script}</script>${page === "studio" ? notices() : ""}`,
  };
  const fill = (slot: string, name: string): string => slots[name] ?? slot;
  return read(`src/${page}/index.html`).replace(/<!-- slot:(\w+) -->/g, fill);
}
