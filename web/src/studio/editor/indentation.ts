// Indents a source's rows as they are typed. It goes by their looks, since they are unfinished.

import { indentOnInput, indentService, indentUnit } from "@codemirror/language";
import { EditorState, type Extension } from "@codemirror/state";

const UNIT = "    ";
const OPENS = /^\s*(do|for)\b(?!.*:\s*(loop|next)\b)|(\bthen|^\s*else)\s*('.*)?$/i;
const CLOSES = /^\s*(next|loop|else|elseif|end ?if)\b/i;
/** With one character more, which may show it to be a name such as `next_level`. */
const MAY_CLOSE = /^\s*(next|loop|else|end ?if)\w?$/i;

export function indentation(isSource: () => boolean): Extension {
  return [
    indentUnit.of(UNIT),
    indentOnInput(),
    EditorState.languageData.of(() => [{ indentOnInput: MAY_CLOSE }]),
    indentService.of((context, at) => {
      if (!isSource()) return null;
      // At a new row's break, this is the text before it.
      let above = context.lineAt(at === context.simulatedBreak ? at : Math.max(at - 1, 0), -1);
      while (above.from > 0 && above.text.trim() === "") above = context.lineAt(above.from - 1, -1);
      const steps = Number(OPENS.test(above.text)) - Number(CLOSES.test(context.textAfterPos(at)));
      return Math.max(context.lineIndent(above.from, -1) + steps * UNIT.length, 0);
    }),
  ];
}
