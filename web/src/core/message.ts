// A message to or from the core: the length of some JSON, that JSON, and an attachment of bytes.

import type { Arguments, Call, Reply, Result } from "./protocol.ts";

export const LENGTH_BYTES = 4;

/** The core's own words about something that the user asked for. */
export class Refusal extends Error {}

export function encode<C extends Call>(
  call: C,
  values: Arguments<C>,
  attachment: Uint8Array = new Uint8Array(),
): Uint8Array<ArrayBuffer> {
  // Half of a surrogate pair is no text to Rust.
  const mended = (_: string, value: unknown): unknown =>
    typeof value === "string" ? value.toWellFormed() : value;
  const json = new TextEncoder().encode(JSON.stringify({ [call]: values }, mended));
  const message = new Uint8Array(LENGTH_BYTES + json.length + attachment.length);
  new DataView(message.buffer).setUint32(0, json.length, true);
  message.set(json, LENGTH_BYTES);
  message.set(attachment, LENGTH_BYTES + json.length);
  return message;
}

export function decode<C extends Call>(message: Uint8Array<ArrayBuffer>): Reply<C> {
  const end = LENGTH_BYTES + new DataView(message.buffer, message.byteOffset).getUint32(0, true);
  const json = new TextDecoder().decode(message.subarray(LENGTH_BYTES, end));
  const result: { Ok: Result<C> } | { Err: string } = JSON.parse(json);
  if ("Err" in result) throw new Refusal(result.Err);
  return { value: result.Ok, attachment: message.subarray(end) };
}
