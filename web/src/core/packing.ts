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

function fromDigits(text: string): Uint8Array {
  const values = new Uint8Array(128);
  for (let value = 0; value < BASE; value++) values[DIGITS.charCodeAt(value)] = value;
  const digits = new TextEncoder().encode(text);
  const words = new Int32Array(digits.length / GROUP);
  for (let index = 0, at = 0; index < words.length; index++) {
    let word = 0;
    for (const end = at + GROUP; at < end; at++) {
      word = (Math.imul(word, BASE) + (values[digits[at] ?? 0] ?? 0)) | 0;
    }
    words[index] = word;
  }
  return new Uint8Array(words.buffer);
}

export async function compile(digits: string): Promise<WebAssembly.Module> {
  // A Blob's stream would go by way of another process.
  const compressed = new ReadableStream({
    start(stream) {
      stream.enqueue(fromDigits(digits));
      stream.close();
    },
  });
  return WebAssembly.compile(await new Response(new xz.XzReadableStream(compressed)).arrayBuffer());
}
