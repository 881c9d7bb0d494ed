//! A person at a machine. It has no clock, file or device: front ends feed it and draw it.
