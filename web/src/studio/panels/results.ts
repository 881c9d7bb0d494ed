// The crunched lines and the list of problems.

import type { Finding, Lines, Place } from "../../core/protocol.ts";
import { part, setText } from "../../ui/dom.ts";
import { lineRows, standing } from "../../ui/lines.ts";
import { entry, rowOf } from "../widgets.ts";

export function showProblems(findings: Finding[], goTo: (place: Place | null) => void): void {
  const entries = findings.map(({ level, message, help, place }) =>
    entry({ tag: level, text: message, detail: help, where: rowOf(place) }, () => goTo(place)),
  );
  part("problems").replaceChildren(...entries);
  const count = part("problem-count");
  count.textContent = findings.length > 0 ? `${findings.length}` : "";
  count.classList.toggle(
    "error",
    findings.some(({ level }) => level === "error"),
  );
}

export function showCrunching(): void {
  part("lines").ariaBusy = "true";
}

/** With no lines, the program could not be read. */
export function showLines(lines: Lines | null): void {
  const summary = part("standing");
  part("lines").ariaBusy = "false";
  part("lines").replaceChildren(...(lines ? lineRows(lines) : []));
  setText(summary, lines ? standing(lines) : "It cannot run until its errors are mended.");
  summary.className = !lines?.fits ? "bad" : lines.category ? "good" : "";
}
