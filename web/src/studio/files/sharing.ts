// The ways out: a link, and downloads.

import type { Format, Template } from "../../core/protocol.ts";
import { button, download, find, part } from "../../ui/dom.ts";
import { handler } from "../jobs.ts";
import { dismiss, tile } from "../widgets.ts";
import type { Workbench } from "../workbench.ts";

const FORMATS: [Format, title: string, about: string][] = [
  ["html", "Web page (HTML)", "One file that plays in any browser, offline"],
  [
    "zip",
    "Contest entry (ZIP)",
    "Disk, listings, page and the screen as it is now. Fill in its description.txt",
  ],
  ["listing", "Listing", "The lines as they are typed in"],
  ["prg", "Program (PRG)", "For a real machine or another emulator"],
  ["d64", "Disk image (D64)", "The program on a disk"],
  ["gif", "Animation (GIF)", "The ten seconds of play up to now"],
];

export function wireSharing(bench: Workbench, player: Template): void {
  const link = find("link", HTMLInputElement);
  button("share").onclick = handler(async () => {
    const fragment = await bench.ask("link", bench.program);
    link.value = Object.assign(new URL(location.href), { hash: fragment }).href;
    const isLocal = location.protocol === "file:" || location.hostname === "127.0.0.1";
    const local = " It leads to this computer: for a friend, download the web page instead.";
    part("link-note").textContent =
      `The link holds the whole program, and nothing is uploaded.${isLocal ? local : ""}`;
    button("copy").textContent = "Copy";
    find("share-dialog", HTMLDialogElement).showModal();
    link.focus();
    link.select();
  });
  button("copy").onclick = handler(async () => {
    await navigator.clipboard.writeText(link.value);
    button("copy").textContent = "Copied";
  });

  const dialog = find("download-dialog", HTMLDialogElement);
  button("download").onclick = () => dialog.showModal();
  const offer = (title: string, about: string, make: () => Promise<void>): HTMLElement =>
    tile(
      title,
      about,
      handler(async () => {
        dialog.close();
        dismiss("failure");
        await make();
      }),
    );
  part("formats").append(
    ...FORMATS.map(([format, title, about]) =>
      offer(title, about, async () => {
        const { core } = await bench.currentRun();
        const { value, attachment } = await core.exchange("export", { format, player });
        download(value, attachment);
      }),
    ),
    offer("Your text", "Exactly what is in the editor", async () => {
      download(bench.program.name, bench.program.text);
    }),
  );
}
