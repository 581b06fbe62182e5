//! Names that an outside crate gives to a file that does not mention it: through a glob of a glob, or `#[macro_use]`.
//!
//! Invariant: what such a crate defines cannot be read, so it gets only the names that nothing else explains.

use std::sync::LazyLock;

use rustc_hash::FxHashSet;

use super::globs::{OUTSIDE, Query};
use super::names::below;
use super::{Asker, Meaning, Place, Resolver, settle};
use crate::lang::rust::external::{is_built_in, is_standard, origin};
use crate::lang::rust::outline::{ANY, ATTRIBUTE, GUESS, MACRO, MODULE, Namespaces, UseKind, is_capitalized};
use crate::model::import::Origin;

static PRELUDE: LazyLock<FxHashSet<&str>> = LazyLock::new(|| PRELUDE_NAMES.split(' ').collect());
static PRELUDE_MACROS: LazyLock<FxHashSet<&str>> = LazyLock::new(|| PRELUDE_MACRO_NAMES.split(' ').collect());

const PRELUDE_NAMES: &str = "AsMut AsRef AsyncFn AsyncFnMut AsyncFnOnce Box Clone Copy Debug Default DoubleEndedIterator \
    Drop Eq Err ExactSizeIterator Extend Fn FnMut FnOnce From FromIterator Future Hash Into IntoFuture IntoIterator \
    Iterator None Ok Option Ord PartialEq PartialOrd Result Send Sized Some String Sync ToOwned ToString TryFrom \
    TryInto Unpin Vec align_of align_of_val drop size_of size_of_val";
const PRELUDE_MACRO_NAMES: &str = "assert assert_eq assert_ne cfg cfg_select column compile_error concat dbg debug_assert \
    debug_assert_eq debug_assert_ne env eprint eprintln file format format_args include include_bytes include_str \
    is_x86_feature_detected line macro_rules matches module_path option_env panic print println stringify \
    thread_local todo try unimplemented unreachable vec write writeln";

/// All the names of the standard modules that do I/O.
const MODULES: [(&str, &str); 4] = [
    (
        "std::fs",
        "DirBuilder DirEntry File FileTimes FileType Metadata OpenOptions Permissions ReadDir TryLockError \
        canonicalize copy create_dir create_dir_all exists hard_link metadata read read_dir read_link read_to_string \
        remove_dir remove_dir_all remove_file rename set_permissions soft_link symlink_metadata write",
    ),
    (
        "std::process",
        "Child ChildStderr ChildStdin ChildStdout Command CommandArgs CommandEnvs ExitCode ExitStatus Output Stdio \
        Termination abort exit id",
    ),
    (
        "std::env",
        "Args ArgsOs JoinPathsError SplitPaths VarError Vars VarsOs args args_os consts current_dir current_exe \
        home_dir join_paths remove_var set_current_dir set_var split_paths temp_dir var var_os vars vars_os",
    ),
    (
        "std::net",
        "AddrParseError Incoming IpAddr Ipv4Addr Ipv6Addr Shutdown SocketAddr SocketAddrV4 SocketAddrV6 TcpListener \
        TcpStream ToSocketAddrs UdpSocket",
    ),
];
/// The macros of the crates that most often have `#[macro_use]`.
const MACRO_CRATES: [(&str, &str); 12] = [
    ("alloc", ""),
    ("anyhow", "anyhow bail ensure format_err"),
    ("bitflags", "bitflags bitflags_match"),
    ("cfg_if", "cfg_if"),
    ("lazy_static", "lazy_static"),
    ("log", "debug error info log log_enabled trace warn"),
    ("maplit", "btreemap btreeset convert_args hashmap hashset"),
    ("serde", "Deserialize Serialize forward_to_deserialize_any"),
    ("serde_derive", "Deserialize Serialize"),
    ("serde_json", "json"),
    ("thiserror", "Error"),
    (
        "tracing",
        "debug debug_span enabled error error_span event event_enabled info info_span instrument record_all span \
        span_enabled trace trace_span warn warn_span",
    ),
];

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Has {
    No,
    Maybe,
    Yes,
}

impl Resolver<'_> {
    /// `name` starts `path`, and no scope binds it. Unless one source is known to have it, it leads to all that may.
    pub(super) fn unlisted(&self, path: &str, name: &str, wanted: Namespaces, asker: Asker) -> Vec<Meaning> {
        if is_built_in(name) || if wanted == MACRO { &PRELUDE_MACROS } else { &PRELUDE }.contains(name) {
            return Vec::new();
        }
        let is_macro = wanted & (MACRO | ATTRIBUTE) != 0 && !asker.is_use;
        let mut sources = self.inherited_globs(asker);
        if is_macro {
            sources.extend(self.crates_with_macros(name, asker));
        }
        if sources.is_empty() || self.is_explained(path, name, wanted, asker) {
            return Vec::new();
        }
        // A derive's helper, such as `#[serde(default)]`, looks like an attribute macro.
        let may_be_helper = wanted == ATTRIBUTE && !is_capitalized(name);
        // Without a manifest, an unknown module is likelier a crate. And a glob that fed on guesses would never settle.
        let may_be_crate = wanted & MODULE != 0 && !is_capitalized(name) && self.has_no_manifest(asker);
        let least = if may_be_helper || may_be_crate || asker.is_use { Has::Yes } else { Has::Maybe };
        let judged = sources.into_iter().filter_map(|source| {
            let Place::Outside(outer) = &source.place else { return None };
            Some((has(outer, name, wanted, is_macro), Meaning { place: below(outer, name), namespaces: ANY, ..source }))
        });
        let judged: Vec<(Has, Meaning)> = judged.collect();
        let best = judged.iter().map(|&(has, _)| has).fold(least, Has::max);
        judged.into_iter().filter(|&(has, _)| has == best).map(|(_, meaning)| meaning).collect()
    }

    /// The globs of outside modules in the modules that the asker's globs lead to.
    fn inherited_globs(&self, asker: Asker) -> Vec<Meaning> {
        // What is only guessed hides nothing that lies behind it.
        let probe = |scope| {
            let outside = self.globs.of(self.forest, scope, asker).filter(|glob| glob.is_outside());
            outside.map(|glob| Meaning::new(glob.target.clone(), GUESS)).collect()
        };
        let search =
            |scope| self.globs.search(self.forest, Query { scope, name: OUTSIDE, namespaces: ANY, asker }, &[], probe);
        let found = self.scopes_around(asker).flat_map(search);
        let mut found = found.map(|(meaning, first)| Meaning { via: Some(first), ..meaning }).collect();
        settle(&mut found);
        found
    }

    fn crates_with_macros(&self, name: &str, asker: Asker) -> Vec<Meaning> {
        let leaves = self.extern_crates(asker).map(|&id| (id, self.forest.uses[id].0));
        let leaves = leaves.filter(|(_, leaf)| leaf.kind == UseKind::Crate { with_macros: true });
        let leaves = leaves.filter(|(_, leaf)| asker.is_test || !leaf.has_macros_for_tests);
        let lists = |macros: &[Box<str>]| macros.iter().any(|listed| **listed == *name);
        let is_listed = leaves.clone().any(|(_, leaf)| lists(&leaf.macros));
        let leaves = leaves.filter(|(_, leaf)| if is_listed { lists(&leaf.macros) } else { leaf.macros.is_empty() });
        leaves.flat_map(|(id, _)| self.of_use(id)).cloned().collect()
    }

    /// Whether a macro of the project or a glob of an enum is the likelier source of `name`.
    fn is_explained(&self, path: &str, name: &str, wanted: Namespaces, asker: Asker) -> bool {
        if wanted == MACRO {
            let krate = self.forest.scopes[asker.scope].krate;
            return self.forest.textual_macros.contains_key(&(krate, name));
        }
        let may_be_variant = path == name && is_capitalized(name) && wanted != ATTRIBUTE;
        let may_bind = |scope| {
            let mut globs = self.globs.of(self.forest, scope, asker);
            (may_be_variant && globs.any(|glob| glob.module().is_none() && !glob.is_outside()))
                || !self.in_scope(scope, name, GUESS, asker).is_empty()
        };
        self.scopes_around(asker).any(may_bind)
    }
}

fn has(outer: &str, name: &str, wanted: Namespaces, is_macro: bool) -> Has {
    let known = if is_macro { MACRO_CRATES.as_slice() } else { MODULES.as_slice() };
    let is_io = |path: &str| origin(path) == Origin::StandardIo;
    let is_standard = outer.split(':').next().is_some_and(is_standard);
    match known.iter().find(|(source, _)| *source == outer) {
        Some((_, names)) if lists(names, name) => Has::Yes,
        Some(_) => Has::No,
        None if is_macro && outer == name => Has::Yes,
        None if is_macro && is_standard => Has::No,
        // The top of the standard library holds only modules.
        None if is_standard && !outer.contains(':') && (wanted & MODULE == 0 || is_capitalized(name)) => Has::No,
        None if !is_io(outer) && is_io(&format!("{outer}::{name}")) => Has::Yes,
        None => Has::Maybe,
    }
}

fn lists(names: &str, name: &str) -> bool {
    names.split(' ').any(|listed| listed == name)
}
