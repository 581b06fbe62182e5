//! End-to-end tests through the binary, as one test program.

mod support;

mod adr;

mod go;

mod prose;

mod python;

mod rust;

mod typescript;
