//! Names that no file of the project answers: packages, the runtime's modules, and what frameworks make up.

use crate::model::import::{External, Origin, Target};
use crate::model::language::Language;

/// Node's file, process, network and environment modules.
const IO_MODULES: [&str; 18] = [
    "child_process",
    "cluster",
    "dgram",
    "dns",
    "fs",
    "http",
    "http2",
    "https",
    "inspector",
    "net",
    "os",
    "process",
    "readline",
    "repl",
    "tls",
    "tty",
    "wasi",
    "worker_threads",
];
const OTHER_MODULES: [&str; 24] = [
    "assert",
    "async_hooks",
    "buffer",
    "console",
    "constants",
    "crypto",
    "diagnostics_channel",
    "domain",
    "events",
    "module",
    "path",
    "perf_hooks",
    "punycode",
    "querystring",
    "stream",
    "string_decoder",
    "sys",
    "timers",
    "trace_events",
    "url",
    "util",
    "v8",
    "vm",
    "zlib",
];
const SUBMODULES: [&str; 7] = ["promises", "strict", "posix", "win32", "consumers", "web", "types"];

/// What a framework defines in a script or a generated file.
pub struct Framework {
    /// Dependencies, any of which shows that it is in use.
    pub packages: &'static [&'static str],
    /// Each prefix with the folders, from the package's own, that it may stand for.
    pub aliases: &'static [(&'static str, &'static [&'static str])],
    /// How the names of its virtual modules start.
    pub virtual_prefixes: &'static [&'static str],
}

pub const FRAMEWORKS: [Framework; 5] = [
    Framework {
        packages: &["@sveltejs/kit"],
        aliases: &[("$lib", &["src/lib"])],
        virtual_prefixes: &["$app/", "$env/", "$service-worker"],
    },
    Framework {
        packages: &["nuxt", "@nuxt/kit", "nitropack", "nitro"],
        aliases: &[
            ("~", &["app", "", "src"]),
            ("@", &["app", "", "src"]),
            ("~~", &[""]),
            ("@@", &[""]),
            ("#shared", &["shared"]),
            ("#server", &["server"]),
        ],
        virtual_prefixes: &["#"],
    },
    Framework { packages: &["@docusaurus/core"], aliases: &[("@site", &[""])], virtual_prefixes: &["@theme/"] },
    Framework { packages: &["@vue/cli-service"], aliases: &[("@", &["src"])], virtual_prefixes: &[] },
    Framework {
        packages: &["unplugin-icons", "vite-plugin-pages"],
        aliases: &[],
        virtual_prefixes: &["~icons/", "~pages", "~react-pages"],
    },
];

pub fn is_relative(specifier: &str) -> bool {
    matches!(specifier.split(['/', '\\']).next(), Some("." | ".."))
}

/// `@scope/name/a/b` is `@scope/name` and `a/b`.
pub fn split_package(specifier: &str) -> (&str, &str) {
    let slash = specifier.match_indices('/').nth(usize::from(specifier.starts_with('@')));
    slash.map_or((specifier, ""), |(slash, _)| (&specifier[..slash], &specifier[slash + 1..]))
}

/// Whether a registry could have a package of this name.
pub fn is_package_name(name: &str) -> bool {
    let is_part = |part: &str| {
        !part.is_empty()
            && !part.starts_with('.')
            && part.chars().all(|c| c.is_ascii_alphanumeric() || "-_.".contains(c))
    };
    match name.strip_prefix('@') {
        Some(scoped) => scoped.split_once('/').is_some_and(|(scope, name)| is_part(scope) && is_part(name)),
        None => is_part(name),
    }
}

pub fn third_party(specifier: &str) -> Target {
    external(specifier, split_package(specifier).0.len(), Origin::ThirdParty)
}

/// A module of Node, named without `node:`.
pub fn standard(specifier: &str) -> Option<Target> {
    let (name, subpath) = split_package(specifier);
    let is_known = IO_MODULES.contains(&name) || OTHER_MODULES.contains(&name);
    // `buffer/` and `process/browser` are the packages of those names.
    (is_known && (name == specifier || SUBMODULES.contains(&subpath))).then(|| of_node(specifier))
}

/// `node:fs`, `npm:chalk@5`, `virtual:routes`, a URL.
pub fn with_scheme(specifier: &str) -> Option<Target> {
    let (scheme, rest) = specifier.split_once(':')?;
    if scheme.len() < 2 || !scheme.chars().all(|c| c.is_ascii_alphanumeric() || c == '-') {
        return None;
    }
    Some(match scheme {
        "node" => of_node(rest),
        "bun" => {
            external(specifier, specifier.len(), if rest == "sqlite" { Origin::StandardIo } else { Origin::Standard })
        }
        "npm" | "jsr" => {
            let (package, subpath) = split_package(rest);
            let name =
                package.rsplit_once('@').map(|(name, _)| name).filter(|name| !name.is_empty()).unwrap_or(package);
            third_party([name, subpath].join("/").trim_end_matches('/'))
        }
        "data" => third_party("data:"),
        _ if rest.starts_with("//") => {
            external(specifier, scheme.len() + 3 + rest[2..].find('/').unwrap_or(rest.len() - 2), Origin::ThirdParty)
        }
        _ => third_party(specifier),
    })
}

/// The package that a path into `node_modules` names.
pub fn installed(path: &str) -> Option<Target> {
    let (before, specifier) = path.rsplit_once("node_modules/")?;
    (before.is_empty() || before.ends_with('/')).then(|| third_party(specifier))
}

/// The route types that SvelteKit and React Router generate beside each route.
pub fn route_types(specifier: &str) -> Option<Target> {
    let rest = specifier.trim_start_matches(['.', '/']);
    let is_svelte_kit = matches!(crate::model::path::file_name(rest), "$types" | "$types.js" | "$types.d.ts");
    let is_react_router = rest.split('/').any(|segment| segment == "+types");
    (is_svelte_kit || is_react_router)
        .then(|| third_party(if is_svelte_kit { "@sveltejs/kit" } else { "react-router" }))
}

fn of_node(specifier: &str) -> Target {
    let name = split_package(specifier).0;
    let is_io = IO_MODULES.contains(&name) || name == "sqlite";
    external(specifier, name.len(), if is_io { Origin::StandardIo } else { Origin::Standard })
}

fn external(name: &str, package_length: usize, origin: Origin) -> Target {
    Target::External(External { name: name.to_owned(), package_length, origin, language: Language::TypeScript })
}
