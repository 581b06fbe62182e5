//! Judges the graph against the rings and rules.
