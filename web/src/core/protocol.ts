// What a page can ask of the Rust core, and what it gets back. `src/web` is the other half.

/** A joystick's switches, as `plus4::Stick` has them. */
export interface Stick {
  up: boolean;
  down: boolean;
  left: boolean;
  right: boolean;
  fire: boolean;
}

/** Something that the person at the machine did. `id` tells one key of the host from another. */
export type Input =
  | { press: { id: number; key: string; shift: boolean; ctrl: boolean; alt: boolean } }
  | { release: number }
  | { tap: string }
  | { paste: string }
  | { stick: Stick }
  | { rewind: boolean }
  | "blur"
  | "pause"
  | "restart";

/** The attachment is `samples` 32-bit floats and then, if `text` is given, the picture in RGBA. */
export interface Tick {
  frame: number;
  paused: boolean;
  notice: string;
  samples: number;
  text: string | null;
  /** Drive 8, if the program has just changed it. */
  disk: string | null;
}

export type Standard = "Pal" | "Ntsc";

/** A stretch of the editor's text, in UTF-16 units. */
export interface Span {
  from: number;
  to: number;
}

export interface Place extends Span {
  row: number;
}

/** A program as it is being written. The name's ending says whether it is a source or a listing. */
export interface Program {
  name: string;
  text: string;
  /** The disk that it came on, if that holds other files too. */
  disk?: string | null;
}

export interface Work extends Program {
  category: string | null;
  standard: Standard | null;
}

export interface Colour extends Span {
  kind: string;
}

export interface Finding {
  level: "error" | "warning" | "note";
  message: string;
  help: string | null;
  place: Place | null;
}

export interface Line {
  typed: string;
  length: number;
}

export interface Lines {
  lines: Line[];
  /** The category's name and limits, or with none those of the machine's own editor. */
  category: string | null;
  width: number;
  mostLines: number | null;
  /** Negative if the program is over its limit. */
  spare: number | null;
  fits: boolean;
}

export interface Launch {
  findings: Finding[];
  /** Missing if the program has mistakes that keep it from running. */
  lines: Lines | null;
}

export type Command = "step" | "next" | "back" | { seek: number };

export interface Remark {
  text: string;
  place: Place | null;
}

export interface Sight {
  ended: boolean;
  /** Why the machine has stopped, if it has. */
  stop: { reason: string; failed: boolean } | null;
  place: Place | null;
  variables: { name: string; value: string }[];
  stack: Remark[];
  /** Each row's share of the time, from 0 to 1. */
  heat: { row: number; share: number }[];
  frame: number;
  last: number;
  rate: number;
}

export interface Discovery {
  kind: string;
  message: string;
  place: Place | null;
  script: string;
}

export interface Exploration {
  done: boolean;
  progress: number;
  /** Given when there is a new finding, and at the end. */
  found: Found | null;
}

export interface Found {
  reached: number;
  statements: number;
  discoveries: Discovery[];
  unreached: Place[];
}

/** Eight numbers of a DATA statement, the top row first. */
export interface Glyph extends Place {
  rows: number[];
}

export interface Character {
  written: string;
  code: number;
  group: "colour" | "control" | "graphic";
  rows: number[] | null;
  rgb: [number, number, number] | null;
}

export interface Vocabulary {
  keywords: { word: string; short: string }[];
  characters: Character[];
}

export interface Edit extends Span {
  insert: string;
}

/** A page and the core that goes into it. */
export interface Template {
  html: string;
  core: string;
}

export type Format = "listing" | "prg" | "d64" | "html" | "gif" | "zip";

type Nothing = Record<string, never>;

/** Each call's arguments and result. */
export interface Calls {
  start: [game: { setup: unknown; disk: string | null }, warning: string | null];
  tick: [{ seconds: number; inputs: Input[]; rate: number | null }, Tick];
  recording: [Nothing, string];
  memory: [Nothing, null];

  vocabulary: [Nothing, Vocabulary];
  colours: [Program, Colour[]];
  check: [Work, Finding[]];
  glyphs: [{ program: Program; cursor: number | null }, Glyph[]];
  redraw: [{ program: Program; from: number | null; rows: number[] }, Edit[]];
  import: [{ name: string }, Program[]];
  expand: [Program, Program];
  link: [Program, string];
  follow: [{ fragment: string }, Program];
  launch: [Work, Launch];
  breakpoints: [{ rows: number[] }, null];
  command: [{ command: Command }, null];
  replay: [{ script: string; toFailure: boolean }, null];
  look: [Nothing, Sight];
  why: [{ column: number; row: number }, Remark];
  export: [{ format: Format; player: Template }, string];
  explore: [Work, null];
  exploreOn: [Nothing, Exploration];
  headless: [{ name: string; script: string; seconds: number }, null];
}

export type Call = keyof Calls;
export type Arguments<C extends Call> = Calls[C][0];
export type Result<C extends Call> = Calls[C][1];

export interface Reply<C extends Call> {
  value: Result<C>;
  attachment: Uint8Array<ArrayBuffer>;
}
