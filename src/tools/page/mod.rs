//! A game as one web page.
