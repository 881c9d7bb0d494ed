// The editor: CodeMirror, with all that it knows of BASIC supplied by the core.

import {
  acceptCompletion,
  moveCompletionSelection,
  selectedCompletion,
} from "@codemirror/autocomplete";
import { defaultKeymap, history, historyKeymap, indentWithTab } from "@codemirror/commands";
import { type Diagnostic, lintKeymap, setDiagnostics } from "@codemirror/lint";
import { searchKeymap } from "@codemirror/search";
import { EditorState, type Extension } from "@codemirror/state";
import { EditorView, highlightActiveLine, highlightSpecialChars, keymap } from "@codemirror/view";
import type { Colour, Edit, Finding, Sight, Span, Vocabulary } from "../../core/protocol.ts";
import { part } from "../../ui/dom.ts";
import { assistance } from "./assistance.ts";
import { indentation } from "./indentation.ts";
import * as marks from "./marks.ts";

/** Far more than a Plus/4 holds. The core has the same limit for files and links. */
const MOST_CHARACTERS = 1 << 20;

export interface EditorEvents {
  isSource(): boolean;
  edited(): void;
  breakpointsChanged(): void;
  play(): void;
  refused(message: string): void;
}

export class Editor {
  private readonly view = new EditorView({ parent: part("editor") });
  private readonly extensions: Extension;
  private stoppedAt: number | undefined;

  constructor(vocabulary: Vocabulary, events: EditorEvents) {
    const accept = (view: EditorView): boolean =>
      (selectedCompletion(view.state) !== null || moveCompletionSelection(true)(view)) &&
      acceptCompletion(view);
    const play = (): boolean => {
      events.play();
      return true;
    };
    this.extensions = [
      marks.marks(),
      marks.onBreakpoints(events.breakpointsChanged),
      assistance(vocabulary, events.isSource),
      indentation(events.isSource),
      history(),
      highlightActiveLine(),
      highlightSpecialChars(),
      EditorView.lineWrapping,
      EditorView.contentAttributes.of({ "aria-label": "Program", tabindex: "0" }),
      EditorView.updateListener.of(({ docChanged }) => docChanged && events.edited()),
      // A file that is dropped on the text is opened, as it is anywhere else.
      EditorView.domEventHandlers({ drop: (event) => Boolean(event.dataTransfer?.files.length) }),
      EditorState.changeFilter.of(({ newDoc }) => {
        if (newDoc.length <= MOST_CHARACTERS) return true;
        events.refused("That would make the program over 1 MiB, far more than a Plus/4 holds.");
        return false;
      }),
      keymap.of([
        { key: "Mod-Enter", run: play },
        { key: "Mod-b", run: (view) => marks.toggleBreakpoint(view, this.cursor) },
        { key: "Tab", run: accept },
        indentWithTab,
        ...defaultKeymap,
        ...historyKeymap,
        ...searchKeymap,
        ...lintKeymap,
      ]),
    ];
  }

  get text(): string {
    return this.view.state.doc.toString();
  }

  get cursor(): number {
    return this.view.state.selection.main.head;
  }

  get breakpoints(): number[] {
    return marks.breakpointRows(this.view.state);
  }

  /** Starts on another program, with nothing to undo. */
  load(text: string): void {
    this.view.setState(EditorState.create({ doc: text, extensions: this.extensions }));
    this.view.scrollDOM.scrollTo(0, 0);
  }

  edit(changes: Edit[]): void {
    this.view.dispatch({ changes, userEvent: "input" });
  }

  type(text: string): void {
    this.view.dispatch(this.view.state.replaceSelection(text), { scrollIntoView: true });
  }

  focus(): void {
    this.view.focus();
  }

  /** Scrolls to a stretch of text and, if asked, selects it. */
  reveal(span: Span, selects: boolean): void {
    const { from, to } = this.within(span);
    const effects = EditorView.scrollIntoView(from, { y: "nearest", yMargin: 80 });
    this.view.dispatch({ effects }, selects ? { selection: { anchor: to, head: from } } : {});
  }

  showColours(colours: Colour[]): void {
    this.view.dispatch(marks.withColours(colours));
  }

  showFindings(findings: Finding[]): void {
    const diagnostics = findings.flatMap(({ level, message, help, place }): Diagnostic[] => {
      const severity = level === "note" ? "info" : level;
      const text = help ? `${message}\n${help}` : message;
      return place ? [{ ...this.within(place), severity, message: text }] : [];
    });
    this.view.dispatch(setDiagnostics(this.view.state, diagnostics));
  }

  showRun(heat: Sight["heat"], current: Span | null): void {
    const span = current && this.within(current);
    this.view.dispatch(marks.withHeat(this.view.state, heat), marks.withStatement("current", span));
    if (span && span.from !== this.stoppedAt) this.reveal(span, false);
    this.stoppedAt = span?.from;
  }

  /** Marks the statement that wrote a cell of the screen. */
  point(writer: Span | null): void {
    this.view.dispatch(marks.withStatement("writer", writer && this.within(writer)));
    if (writer) this.reveal(writer, false);
  }

  private within({ from, to }: Span): Span {
    const { length } = this.view.state.doc;
    return { from: Math.min(from, length), to: Math.min(to, length) };
  }
}
