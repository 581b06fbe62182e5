//! adr
