//! What the names of folders and files usually mean.

/// A layer that a name announces.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Layer {
    /// Copies of other people's code.
    Vendored,
    Domain,
    Ports,
    Application,
    Adapters,
    Infrastructure,
    Presentation,
    Entry,
}

/// Code around the product.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Fringe {
    Examples,
    Benchmarks,
    Documentation,
    Scripts,
    /// A few files that neither import the product nor are imported.
    Standalone,
    Configuration,
    TestSupport,
    Tests,
}

const LAYERS: [(Layer, &str); 8] = [
    (Layer::Vendored, "vendor vendored third-party thirdparty"),
    (Layer::Domain, "domain entities"),
    (Layer::Ports, "ports"),
    (Layer::Application, "application usecase usecases use-cases use-case interactors"),
    (Layer::Adapters, "adapters adapter interface-adapters"),
    (Layer::Infrastructure, "infrastructure infra"),
    (Layer::Presentation, "presentation delivery"),
    (Layer::Entry, "cmd cli bin main apps entrypoints"),
];

/// Names that only hint at a place, from -1 for the innermost to 1 for the outermost.
const HINTS: [(f64, &str); 5] = [
    (-1.0, "util utils utilities helpers common shared types typing constants errors error exceptions compat"),
    (-0.6, "core kernel base model models entity schema schemas"),
    (0.0, "service services"),
    (0.4, "components plugins integrations contrib features"),
    (0.7, "handlers controllers routes routers views pages commands"),
];

const FRINGES: [(Fringe, &str); 6] = [
    (Fringe::Examples, "example examples sample samples demo demos playground playgrounds showcase"),
    (Fringe::Benchmarks, "bench benches benchmark benchmarks perf profiling"),
    (Fringe::Documentation, "doc docs documentation docs-src dev-docs website site www book storybook"),
    (Fringe::Scripts, "script scripts tools tooling xtask hack hacking ci build dev devtools packaging misc"),
    (Fringe::TestSupport, "testing mocks testutil testutils test-utils test-helpers fuzz fuzzers"),
    (Fringe::Tests, "test tests e2e cypress playwright fixtures testdata acceptance testsuite"),
];

/// Files that a build tool reads, by what stands before the first dot.
const BUILD_FILES: &str =
    "setup noxfile fabfile tasks conftest gulpfile gruntfile dangerfile build hatch-build pdm-build";
/// Folders that say nothing about what they hold.
const CONTAINERS: &str = "src source sources lib libs internal pkg crates packages modules";

impl Layer {
    pub fn of(name: &str) -> Option<Self> {
        look_up(&LAYERS, name)
    }

    /// What a ring of this name holds, where the name leaves no doubt.
    pub fn holds(self) -> Option<&'static str> {
        match self {
            Self::Vendored => Some("Copies of other projects' code."),
            Self::Entry => Some("The ways into the project: its programs and commands."),
            _ => None,
        }
    }

    fn place(self) -> f64 {
        [-1.0, -0.8, -0.4, 0.0, 0.4, 0.55, 0.7, 1.0][self as usize]
    }
}

impl Fringe {
    pub fn of_folder(name: &str) -> Option<Self> {
        // `integration-tests` and `api_examples` are what their last word says.
        let by_last_word = || {
            let word =
                words(name).last().filter(|word| is_among("tests e2e fixtures examples bench benchmarks", word))?;
            look_up(&FRINGES, word)
        };
        let is_task = words(name).next() == Some("xtask");
        look_up(&FRINGES, name).or_else(by_last_word).or(is_task.then_some(Self::Scripts))
    }

    pub fn of_file(name: &str) -> Option<Self> {
        let mut parts = name.split('.');
        let first = parts.next().unwrap_or_default();
        let is_configuration = first.is_empty()
            || is_among(BUILD_FILES, first)
            || parts.any(|part| is_among("config conf setup workspace preset", part));
        is_configuration.then_some(Self::Configuration)
    }

    pub fn phrase(self) -> &'static str {
        match self {
            Self::Examples => "examples",
            Self::Benchmarks => "benchmarks",
            Self::Documentation => "documentation",
            Self::Scripts | Self::Standalone => "scripts",
            Self::Configuration => "build configuration",
            Self::TestSupport | Self::Tests => "test support",
        }
    }
}

/// Where the name suggests that code lies, from -1 for the innermost to 1, and how far to trust that, up to 1.
pub fn suggested_place(name: &str, layer: Option<Layer>) -> Option<(f64, f64)> {
    layer.map(|layer| (layer.place(), 0.6)).or_else(|| Some((look_up(&HINTS, name)?, 0.3)))
}

pub fn is_container(name: &str) -> bool {
    is_among(CONTAINERS, name)
}

pub fn words(name: &str) -> impl Iterator<Item = &str> {
    name.split(['-', '_', '.', ' ']).filter(|word| !word.is_empty())
}

fn look_up<T: Copy>(table: &[(T, &str)], name: &str) -> Option<T> {
    table.iter().find(|(_, names)| is_among(names, name)).map(|(meaning, _)| *meaning)
}

fn is_among(names: &str, name: &str) -> bool {
    let name = name.trim_matches('_').replace('_', "-");
    names.split(' ').any(|known| known.eq_ignore_ascii_case(&name))
}
