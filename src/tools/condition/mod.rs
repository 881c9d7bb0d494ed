//! BASIC expressions that look at a machine and change nothing.
