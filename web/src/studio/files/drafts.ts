// The programs that this browser keeps. Each has a key of its own, and a tab overwrites only the
// revision that it last saw, so two tabs that edit one draft end with one each.

import type { Program } from "../../core/protocol.ts";

const PREFIX = "plus4.draft.";
const VERSION = 1;

export interface Draft extends Program {
  id: string;
  revision: string;
  /** In milliseconds since 1970. */
  changed: number;
}

const unique = (): string => crypto.getRandomValues(new BigUint64Array(1)).join();

export function read(id: string): Draft | undefined {
  try {
    const { version, name, text, disk, revision, changed } = JSON.parse(
      localStorage.getItem(PREFIX + id) ?? "",
    );
    const isWhole = typeof name === "string" && typeof text === "string" && changed > 0;
    return version === VERSION && isWhole ? { id, name, text, disk, revision, changed } : undefined;
  } catch {
    // It is gone or damaged, or the browser allows no storage.
    return undefined;
  }
}

/** The newest comes first. */
export function all(): Draft[] {
  try {
    const ids = Object.keys(localStorage).filter((key) => key.startsWith(PREFIX));
    const drafts = ids.flatMap((key) => read(key.slice(PREFIX.length)) ?? []);
    return drafts.sort((a, b) => b.changed - a.changed);
  } catch {
    return [];
  }
}

/** Stores a program in place of `earlier`, or beside it if that has changed. It throws if it cannot. */
export function write({ name, text, disk }: Program, earlier?: Draft): Draft {
  const stored = earlier && read(earlier.id);
  const id = stored && stored.revision === earlier.revision ? stored.id : unique();
  const contents = { name, text, disk, revision: unique(), changed: Date.now() };
  localStorage.setItem(PREFIX + id, JSON.stringify({ version: VERSION, ...contents }));
  return { id, ...contents };
}

/** Leaves it if another tab has changed it since. */
export function remove({ id, revision }: Draft): void {
  if (read(id)?.revision === revision) localStorage.removeItem(PREFIX + id);
}

/** What this tab remembers over a reload. */
export const tab = {
  get(name: string): string | null {
    try {
      return sessionStorage.getItem(`plus4.${name}`);
    } catch {
      return null;
    }
  },
  set(name: string, value: string): void {
    try {
      sessionStorage.setItem(`plus4.${name}`, value);
    } catch {
      // Storing the draft fails too then, and that is reported.
    }
  },
};
