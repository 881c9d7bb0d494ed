// The control and graphic characters, each a button that types its name in braces.

import type { Character } from "../../core/protocol.ts";
import { make, part } from "../../ui/dom.ts";
import type { Editor } from "../editor/editor.ts";
import { glyphPicture, rove } from "../widgets.ts";

const GROUPS = { colour: "Colours", control: "Controls", graphic: "Graphics" };

export function fillPalette(characters: Character[], editor: Editor): void {
  const key = ({ written, code, rows, rgb }: Character): HTMLElement => {
    const button = make("button", {
      title: `${written}, code ${code}`,
      onclick: ({ detail }) => {
        editor.type(written);
        // After a click the typing goes on. Someone who came by the keyboard keeps their place.
        if (detail > 0) editor.focus();
      },
    });
    if (rgb) button.style.background = `rgb(${rgb.join(" ")})`;
    if (rgb || rows) button.ariaLabel = written;
    button.append(rows ? glyphPicture(rows) : rgb ? "" : written.slice(1, -1));
    return button;
  };
  for (const [group, title] of Object.entries(GROUPS)) {
    const keys = characters.filter((character) => character.group === group).map(key);
    const bar = make("div", { className: "swatches", role: "toolbar", ariaLabel: title }, ...keys);
    part("palette-panel").append(make("h2", {}, title), bar);
    rove(bar);
  }
}
