// A core as a page holds it. It is most of the page, and xz in base 85 is a quarter smaller than
// the deflate and base 64 that a browser reads by itself.

import xz from "xz-decompress";

/** None of these needs an escape in JSON or in a script element. */
const DIGITS =
  "()*+,-./0123456789:;=>?@ABCDEFGHIJKLMNOPQRSTUVWXYZ[]^_`abcdefghijklmnopqrstuvwxyz{|}~";
const BASE = DIGITS.length;
/** Five digits hold four bytes, and the length of an xz file is a multiple of four. */
const GROUP = 5;

export function toDigits(compressed: Uint8Array): string {
  const words = new Uint32Array(Uint8Array.from(compressed).buffer);
  const digit = (word: number, place: number) => DIGITS[Math.floor(word / BASE ** place) % BASE];
  return Array.from(words, (word) => [4, 3, 2, 1, 0].map((at) => digit(word, at)).join("")).join(
    "",
  );
}

export async function compile(digits: string): Promise<WebAssembly.Module> {
  const values = new Uint8Array(128);
  for (let value = 0; value < BASE; value++) values[DIGITS.charCodeAt(value)] = value;
  const words = new Uint32Array(digits.length / GROUP);
  for (let at = 0; at < digits.length; at++) {
    const word = Math.floor(at / GROUP);
    words[word] = (words[word] ?? 0) * BASE + (values[digits.charCodeAt(at)] ?? 0);
  }
  const bytes = new xz.XzReadableStream(new Blob([words]).stream());
  return WebAssembly.compile(await new Response(bytes).arrayBuffer());
}
