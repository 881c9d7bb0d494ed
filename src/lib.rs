//! A Commodore Plus/4 for BASIC 3.5 that needs no Commodore ROM.
