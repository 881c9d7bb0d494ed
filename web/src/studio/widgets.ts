// The small parts that the panels and dialogs are made of.

import type { Place } from "../core/protocol.ts";
import { make, part, span } from "../ui/dom.ts";
import { setIcon } from "../ui/icons.ts";

export type Choices = Record<string, () => void>;

/** Shows a message under the header until it is dismissed, or replaced by one on the same topic. */
export function banner(topic: string, message: string, choices: Choices = {}): void {
  dismiss(topic);
  const buttons = Object.entries(choices).map(([label, choose]) => {
    const onclick = (): void => {
      dismiss(topic);
      choose();
    };
    return make("button", { className: "outlined", onclick }, label);
  });
  const close = iconButton("close", "Dismiss", () => dismiss(topic));
  const text = make("p", {}, message);
  const id = `banner-${topic}`;
  part("banners").append(make("div", { id, className: "banner bar" }, text, ...buttons, close));
}

export function dismiss(topic: string): void {
  document.getElementById(`banner-${topic}`)?.remove();
}

export function iconButton(icon: string, label: string, onclick: () => void): HTMLElement {
  const button = make("button", { ariaLabel: label, title: label, onclick });
  setIcon(button, icon);
  return button;
}

interface Entry {
  tag?: string;
  text: string;
  detail?: string | null;
  where?: string;
}

export function entry({ tag, text, detail, where }: Entry, onclick: () => void): HTMLElement {
  const what = make("span", { className: "what" }, text, detail ? span("faint", detail) : "");
  const parts = [tag ? span(`tag ${tag}`, tag) : "", what, where ? span("where", where) : ""];
  return make("li", {}, make("button", { className: "entry", onclick }, ...parts));
}

export function rowOf(place: Place | null): string {
  return place ? `row ${place.row}` : "";
}

export function tile(title: string, about: string, onclick: () => void): HTMLElement {
  const words = [span("", title), " ", span("faint", about)];
  return make("li", {}, make("button", { className: "outlined", onclick }, ...words));
}

/** An 8 x 8 character, from its rows of bits. */
export function glyphPicture(rows: number[]): Element {
  const dots = rows.flatMap((bits, y) =>
    [0, 1, 2, 3, 4, 5, 6, 7].filter((x) => bits & (128 >> x)).map((x) => `M${x} ${y}h1v1h-1z`),
  );
  const namespace = "http://www.w3.org/2000/svg";
  const picture = document.createElementNS(namespace, "svg");
  picture.setAttribute("viewBox", "0 0 8 8");
  picture.appendChild(document.createElementNS(namespace, "path")).setAttribute("d", dots.join(""));
  return picture;
}

/** Makes a group of buttons one stop for Tab, inside which the arrows move. */
export function rove(group: HTMLElement, columns = 1): void {
  const buttons = (): HTMLElement[] => [...group.querySelectorAll("button")];
  const enter = (chosen: unknown): void => {
    for (const button of buttons()) button.tabIndex = button === chosen ? 0 : -1;
  };
  const moves: Record<string, number> = {
    ArrowLeft: -1,
    ArrowRight: 1,
    ArrowUp: -columns,
    ArrowDown: columns,
  };
  enter(buttons()[0]);
  group.addEventListener("focusin", ({ target }) => enter(target));
  group.addEventListener("keydown", (event) => {
    const [move, all] = [moves[event.key], buttons()];
    if (move === undefined || !(event.target instanceof HTMLElement)) return;
    event.preventDefault();
    all.at((all.indexOf(event.target) + move) % all.length)?.focus();
  });
}

export function wireTabs(): void {
  for (const list of document.querySelectorAll<HTMLElement>("[role=tablist]")) {
    const tabs = [...list.querySelectorAll("button")].map((tab) => {
      const panel = part(tab.getAttribute("aria-controls") ?? "");
      tab.id = `${panel.id}-tab`;
      panel.setAttribute("aria-labelledby", tab.id);
      Object.assign(panel, { role: "tabpanel", tabIndex: 0 });
      return { tab, panel };
    });
    const select = (chosen: HTMLElement | undefined): void => {
      for (const { tab, panel } of tabs) {
        tab.ariaSelected = `${tab === chosen}`;
        panel.hidden = tab !== chosen;
      }
    };
    for (const { tab } of tabs) tab.onclick = tab.onfocus = () => select(tab);
    select(tabs[0]?.tab);
    rove(list);
  }
}

export function showPanel(id: string): void {
  part(`${id}-tab`).click();
}

/** At a phone's width, only one side is in sight. */
export function showSide(side: string): void {
  document.body.dataset.view = side;
  for (const each of part("views").querySelectorAll("button")) {
    each.ariaPressed = `${each.value === side}`;
  }
}
