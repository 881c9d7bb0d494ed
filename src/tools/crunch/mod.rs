//! Packs a program into few, short lines.
