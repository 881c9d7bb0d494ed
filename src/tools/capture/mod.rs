//! Pictures, animations and sound files of a run.
