//! Turns a program into readable source.
