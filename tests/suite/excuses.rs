//! excuses
