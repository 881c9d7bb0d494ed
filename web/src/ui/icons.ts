// The icons, as strokes on a grid of 24.

const PATHS: Record<string, string> = {
  play: "M7 4.5v15l12-7.5z",
  pause: "M8 5v14M16 5v14",
  restart: "M4 4v5h5M4.5 9A8 8 0 1 1 4 13",
  rewind: "M11 6v12l-8-6zM21 6v12l-8-6z",
  sound: "M4 9.5v5h3.5l4.5 4v-13l-4.5 4zM16 9a4 4 0 0 1 0 6M18.5 6a8 8 0 0 1 0 12",
  muted: "M4 9.5v5h3.5l4.5 4v-13l-4.5 4zM16 9.5l5 5M21 9.5l-5 5",
  full: "M4 9V4h5M15 4h5v5M20 15v5h-5M9 20H4v-5",
  keyboard: "M3 6h18v12H3zM7 10h.01M11 10h.01M15 10h2M7 14h10",
  step: "M12 3v11M7.5 10l4.5 4.5 4.5-4.5M12 20h.01",
  next: "M3.5 14a8.5 8.5 0 0 1 16-3M20.5 5.5v6h-6M12 18h.01",
  back: "M12 15V4M7.5 8l4.5-4.5 4.5 4.5M12 20h.01",
  open: "M3 6h6l2 2.5h10V19H3z",
  link: "M9.5 14.5l5-5M11 7l1.5-1.5a4.2 4.2 0 0 1 6 6L17 13M13 17l-1.5 1.5a4.2 4.2 0 0 1-6-6L7 11",
  download: "M12 4v11M7.5 11l4.5 4.5 4.5-4.5M5 20h14",
  theme: "M12 4a8 8 0 0 0 0 16 8 8 0 0 0 0-16v16M12 8h4M12 12h7M12 16h4",
  close: "M6 6l12 12M18 6L6 18",
  remove: "M5 7h14M9.5 7V4.5h5V7M7 7l1 13h8l1-13",
};
const SVG = "http://www.w3.org/2000/svg";

export function setIcon(element: HTMLElement, name: string): void {
  const [svg, path] = [document.createElementNS(SVG, "svg"), document.createElementNS(SVG, "path")];
  path.setAttribute("d", PATHS[name] ?? "");
  svg.setAttribute("viewBox", "0 0 24 24");
  svg.ariaHidden = "true";
  svg.append(path);
  element.querySelector("svg")?.remove();
  element.prepend(svg);
}

/** Draws the icon of each element that names one, and shows the label of any that has no words. */
export function drawIcons(): void {
  for (const element of document.querySelectorAll<HTMLElement>("[data-icon]")) {
    setIcon(element, element.dataset.icon ?? "");
    element.title ||= element.ariaLabel ?? "";
  }
}

export function relabel(element: HTMLElement, icon: string, label: string): void {
  if (element.ariaLabel === label) return;
  element.ariaLabel = element.title = label;
  setIcon(element, icon);
}
