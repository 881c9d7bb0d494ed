// A program's lines as they are typed, each with its length against the limit.

import type { Lines } from "../core/protocol.ts";
import { counted, make, span } from "./dom.ts";

export function lineRows({ lines, width, mostLines }: Lines): HTMLElement[] {
  return lines.map(({ typed, length }, index) => {
    const gauge = make("span", { className: "gauge" }, `${length}`, span("limit", `/${width}`));
    gauge.style.setProperty("--full", `${Math.min(100, (100 * length) / width)}%`);
    const isOver = length > width || index >= (mostLines ?? Infinity);
    return make("li", { className: isOver ? "over" : "" }, gauge, make("code", {}, typed));
  });
}

export function standing({ lines, category, spare, fits }: Lines): string {
  const characters = lines.reduce((sum, line) => sum + line.length, 0);
  const size = `${counted(lines.length, "line")}, ${counted(characters, "character")}`;
  if (category === null || spare === null) return size;
  if (fits) return `Fits ${category}: ${size}, ${spare} to spare`;
  return `Does not fit ${category}: ${size}${spare < 0 ? `, ${-spare} too many` : ""}`;
}
