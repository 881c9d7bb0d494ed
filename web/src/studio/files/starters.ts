// The small programs to start from.

import catcher from "../../../starters/catch.p4b";
import font from "../../../starters/font.p4b";
import hello from "../../../starters/hello.p4b";
import picture from "../../../starters/picture.p4b";
import type { Program } from "../../core/protocol.ts";

export interface Example extends Program {
  title: string;
  about: string;
}

export function blank(name: string): Program {
  const isSource = name.toLowerCase().endsWith(".p4b");
  return { name, text: isSource ? 'category pur-80\n\nprint "hello"\n' : '10 print "hello"\n' };
}

export const FIRST: Example = {
  title: "Star catcher",
  about: "A whole game: the stick, the screen, sound and a score",
  name: "catch.p4b",
  text: catcher,
};

export const STARTERS: Example[] = [
  { title: "Hello", about: "Text, colour, a tune and a key", name: "hello.p4b", text: hello },
  FIRST,
  { title: "Your own characters", about: "A redrawn font, animated", name: "font.p4b", text: font },
  { title: "Bitmap", about: "Lines, circles and paint", name: "picture.p4b", text: picture },
];
