//! The one grammar: tokenised text to a tree with spans.
