//! What mdBook runs for a bare `[preprocessor.archdoc]`: the `archdoc` beside it, as `archdoc mdbook`.

use std::env;
use std::io::{self, Write};
use std::process::{Command, ExitCode};

fn main() -> ExitCode {
    let name = format!("archdoc{}", env::consts::EXE_SUFFIX);
    let beside = env::current_exe().ok().map(|own| own.with_file_name(&name)).filter(|file| file.is_file());
    match Command::new(beside.unwrap_or(name.into())).arg("mdbook").args(env::args_os().skip(1)).status() {
        Ok(status) => ExitCode::from(status.code().and_then(|code| u8::try_from(code).ok()).unwrap_or(2)),
        Err(error) => {
            let _ = writeln!(io::stderr(), "error: cannot run archdoc: {error}");
            ExitCode::from(2)
        }
    }
}
