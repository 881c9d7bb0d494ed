//! A contest entry.
