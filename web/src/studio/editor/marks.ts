// What is drawn on the text and beside it: colours, breakpoints, heat and the current statement.

import {
  type EditorState,
  type Extension,
  RangeSet,
  type RangeValue,
  StateEffect,
  StateField,
  type TransactionSpec,
} from "@codemirror/state";
import { Decoration, EditorView, GutterMarker, gutter, lineNumbers } from "@codemirror/view";
import type { Colour, Sight, Span } from "../../core/protocol.ts";

/** A row that takes less of the time than this is left unmarked. */
const LEAST_SHARE = 0.005;

/** Marks that are replaced all at once, and follow the text as it is edited in between. */
class Layer<T extends RangeValue> {
  readonly set = StateEffect.define<RangeSet<T>>();
  readonly field = StateField.define<RangeSet<T>>({
    create: () => RangeSet.empty,
    update: (marks, { effects, changes }) =>
      effects.find((effect) => effect.is(this.set))?.value ?? marks.map(changes),
  });
}

class TextMarker extends GutterMarker {
  constructor(private readonly text: string) {
    super();
  }

  override eq(other: TextMarker): boolean {
    return other.text === this.text;
  }

  override toDOM(): Node {
    return document.createTextNode(this.text);
  }
}

const colours = new Layer<Decoration>();
const current = new Layer<Decoration>();
const writer = new Layer<Decoration>();
const heat = new Layer<Decoration>();
const shares = new Layer<GutterMarker>();
const breakpoints = new Layer<GutterMarker>();
const DOT = new TextMarker("●");

export function marks(): Extension {
  const domEventHandlers = {
    mousedown: (view: EditorView, line: { from: number }) => toggleBreakpoint(view, line.from),
  };
  const margin = (name: string, { field }: Layer<GutterMarker>): Extension => [
    field,
    gutter({ class: name, markers: (view) => view.state.field(field), domEventHandlers }),
  ];
  return [
    [colours, current, writer, heat].map(({ field }) => [
      field,
      EditorView.decorations.from(field),
    ]),
    margin("breakpoints", breakpoints),
    lineNumbers({ domEventHandlers }),
    margin("shares", shares),
  ];
}

export function withColours(spans: Colour[]): TransactionSpec {
  const marked = spans
    .filter(({ from, to }) => from < to)
    .map(({ from, to, kind }) => Decoration.mark({ class: kind }).range(from, to));
  return { effects: colours.set.of(Decoration.set(marked, true)) };
}

/** The coloured stretch of one of these kinds that touches a position. */
export function colourAt(state: EditorState, at: number, kinds: string[]): Span | undefined {
  let found: Span | undefined;
  state.field(colours.field).between(at, at, (from, to, mark) => {
    if (kinds.includes(mark.spec.class)) found = { from, to };
  });
  return found;
}

/** The text of each coloured stretch of these kinds, in order. */
export function colouredWords(
  state: EditorState,
  kinds: string[],
  from = 0,
  to = state.doc.length,
): string[] {
  const words: string[] = [];
  for (const each = state.field(colours.field).iter(from); each.value; each.next()) {
    if (each.from > to) break;
    if (kinds.includes(each.value.spec.class)) words.push(state.sliceDoc(each.from, each.to));
  }
  return words;
}

/** Marks the statement that comes next, or the one that wrote a cell. */
export function withStatement(name: "current" | "writer", span: Span | null): TransactionSpec {
  const mark = Decoration.mark({ class: name });
  const marked = span && span.from < span.to ? [mark.range(span.from, span.to)] : [];
  return { effects: { current, writer }[name].set.of(Decoration.set(marked)) };
}

export function withHeat({ doc }: EditorState, rows: Sight["heat"]): TransactionSpec {
  const hot = rows.filter(({ row, share }) => share >= LEAST_SHARE && row <= doc.lines);
  const hottest = Math.max(...hot.map(({ share }) => share));
  const tints = hot.map(({ row, share }) => {
    const attributes = { style: `--heat: ${(share / hottest).toFixed(2)}` };
    return Decoration.line({ class: "hot", attributes }).range(doc.line(row).from);
  });
  const figures = hot.map(({ row, share }) =>
    new TextMarker(`${Math.round(share * 100)}%`).range(doc.line(row).from),
  );
  return {
    effects: [heat.set.of(Decoration.set(tints, true)), shares.set.of(RangeSet.of(figures, true))],
  };
}

export function breakpointRows(state: EditorState): number[] {
  const rows = new Set<number>();
  for (const each = state.field(breakpoints.field).iter(); each.value; each.next()) {
    rows.add(state.doc.lineAt(each.from).number);
  }
  return [...rows];
}

export function toggleBreakpoint(view: EditorView, at: number): true {
  const { doc } = view.state;
  const [rows, row] = [new Set(breakpointRows(view.state)), doc.lineAt(at).number];
  const wasSet = rows.delete(row);
  if (!wasSet) rows.add(row);
  const dots = [...rows].map((each) => DOT.range(doc.line(each).from));
  view.dispatch({
    effects: [
      breakpoints.set.of(RangeSet.of(dots, true)),
      EditorView.announce.of(`Breakpoint ${wasSet ? "removed from" : "set at"} row ${row}`),
    ],
  });
  return true;
}

export function onBreakpoints(changed: () => void): Extension {
  return EditorView.updateListener.of(({ transactions }) => {
    const effects = transactions.flatMap((transaction) => transaction.effects);
    if (effects.some((effect) => effect.is(breakpoints.set))) changed();
  });
}
