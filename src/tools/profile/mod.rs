//! Where a real machine's time goes.
