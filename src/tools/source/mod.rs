//! The `.p4b` language.
