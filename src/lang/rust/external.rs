//! Paths into the standard library and other people's crates.

use super::outline::segments;
use crate::model::import::{External, Origin};
use crate::model::language::Language;

pub fn external(path: &str) -> External {
    let package_length = path.find(':').unwrap_or(path.len());
    External { name: path.to_owned(), package_length, origin: origin(path), language: Language::Rust }
}

/// The crates that come with the compiler.
pub fn is_standard(name: &str) -> bool {
    matches!(name, "std" | "core" | "alloc" | "proc_macro" | "test")
}

pub fn origin(path: &str) -> Origin {
    let mut rest = segments(path);
    let (package, module) = (rest.next().unwrap_or(""), rest.next().unwrap_or(""));
    let item = rest.clone().next().unwrap_or("");
    let is_io = match module {
        "fs" | "process" | "env" => true,
        // Addresses are plain values.
        "net" => !(item.starts_with("Ip") || item.starts_with("SocketAddr") || item == "AddrParseError"),
        "os" => !rest.any(|segment| matches!(segment, "raw" | "ffi")),
        // Its traits and errors reach nothing by themselves.
        "io" => ["stdin", "stdout", "stderr", "pipe"].iter().any(|handle| item.to_lowercase().starts_with(handle)),
        _ => false,
    };
    match package {
        "std" if is_io => Origin::StandardIo,
        _ if is_standard(package) => Origin::Standard,
        _ => Origin::ThirdParty,
    }
}

/// Whether `name` may be the library of `package`, as `md5` is of `md_5` and `ini` of `rust_ini`.
pub fn may_be_library_of(package: &str, name: &str) -> bool {
    let letters = |name: &str| name.replace('_', "");
    let without_affix = [package.strip_prefix("lib"), package.split_once('_').map(|(_, rest)| rest)];
    letters(package) == letters(name)
        || package.strip_suffix("_rs") == Some(name)
        || without_affix.contains(&Some(name))
}

/// Names that start a path without being defined or imported.
pub fn is_built_in(name: &str) -> bool {
    let bits = name.strip_prefix(['i', 'u', 'f']);
    matches!(bits, Some("8" | "16" | "32" | "64" | "128" | "size")) || matches!(name, "bool" | "char" | "str")
}
