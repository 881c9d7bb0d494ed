// Completion, and help for the keyword at the cursor or under the mouse. What a stretch of text is,
// keyword, name or string, is the core's answer, read back from the colours.

import {
  autocompletion,
  type Completion,
  type CompletionContext,
  type CompletionResult,
} from "@codemirror/autocomplete";
import type { EditorState, Extension } from "@codemirror/state";
import { EditorView, hoverTooltip } from "@codemirror/view";
import type { Vocabulary } from "../../core/protocol.ts";
import { make, part } from "../../ui/dom.ts";
import { type Help, KEYWORDS, SOURCE_WORDS } from "./keywords.ts";
import { colourAt, colouredWords } from "./marks.ts";

const HINT = matchMedia("(any-pointer: fine)").matches
  ? "Ctrl+Space completes · Ctrl+Enter plays · Ctrl+B sets a breakpoint · Esc, Tab leaves"
  : "A tap in the margin sets a breakpoint";
const HELP: Map<string, Help> = new Map(Object.entries({ ...KEYWORDS, ...SOURCE_WORDS }));

export function assistance(vocabulary: Vocabulary, isSource: () => boolean): Extension {
  const shortForms = new Map(vocabulary.keywords.map(({ word, short }) => [word, short]));
  const longForms = new Map(vocabulary.keywords.map(({ word, short }) => [short, word]));

  const helpFor = (written: string): HTMLElement[] | undefined => {
    const word = longForms.get(written) ?? written.toLowerCase().replace("(", "");
    const help = HELP.get(word);
    const short = shortForms.get(word) ?? word;
    const aside = short.length < word.length ? ` Short: ${short}` : "";
    return help && [make("code", {}, help[0]), make("span", {}, help[1] + aside)];
  };
  const helpAt = (state: EditorState, at: number): HTMLElement[] | undefined => {
    const span = colourAt(state, at, ["keyword", "function"]);
    return span && helpFor(state.sliceDoc(span.from, span.to));
  };
  /** The nearest keyword to the left, so that its usage stays in sight while its arguments are typed. */
  const helpBefore = (state: EditorState): HTMLElement[] | undefined => {
    const { head } = state.selection.main;
    const words = colouredWords(state, ["keyword", "function"], state.doc.lineAt(head).from, head);
    return words.map(helpFor).findLast((help) => help !== undefined);
  };

  const described = ([label, [usage]]: [string, Help]): Completion => ({
    label,
    detail: usage.startsWith(label) ? usage.slice(label.length) : "",
    info: () => make("div", { className: "help" }, ...(helpFor(label) ?? [])),
  });
  const keywords = Object.entries(KEYWORDS).map(described);
  const sourceWords = Object.entries(SOURCE_WORDS).map(described);
  const macros = vocabulary.characters
    .filter(({ written }) => written.startsWith("{"))
    .map(({ written }) => ({ label: written }));

  const complete = (context: CompletionContext): CompletionResult | null => {
    const { state, pos, explicit } = context;
    const macro = context.matchBefore(/\{[\w -]*/);
    if (macro) return { from: macro.from, options: macros, validFor: /^\{[\w -]*$/ };
    const word = context.matchBefore(/[a-z_]\w*[$%]?/i);
    const from = word?.from ?? pos;
    if (!explicit && (pos - from < 2 || colourAt(state, from, ["string", "comment", "data"]))) {
      return null;
    }
    const names = new Set(isSource() ? colouredWords(state, ["name", "label", "constant"]) : []);
    // The word so far has been coloured as a name too.
    const others = [...names].filter((name) => !word?.text.startsWith(name));
    const own = isSource() ? [...sourceWords, ...others.map((label) => ({ label }))] : [];
    // Working the list out again at each key would leave a quick Tab with nothing to accept.
    return { from, options: [...keywords, ...own], validFor: /^\w{2,}$/ };
  };

  part("keyword").replaceChildren(HINT);
  return [
    // Return must always end the row, since many a name begins like a keyword; Tab accepts.
    autocompletion({
      override: [complete],
      icons: false,
      selectOnOpen: false,
      interactionDelay: 0,
    }),
    hoverTooltip(({ state }, pos) => {
      const help = helpAt(state, pos);
      const create = () => ({ dom: make("div", { className: "help" }, ...(help ?? [])) });
      return help ? { pos, above: true, create } : null;
    }),
    EditorView.updateListener.of(({ state, transactions }) => {
      if (transactions.length > 0)
        part("keyword").replaceChildren(...(helpBefore(state) ?? [HINT]));
    }),
  ];
}
