//! Words violations as findings that say what is wrong, why it matters and what to do.

use indexmap::IndexMap;
use rustc_hash::{FxBuildHasher, FxHashMap};

use crate::config::{self, Config};
use crate::model::finding::{Finding, Severity};
use crate::model::graph::{Graph, Node};
use crate::model::path::{self, RepoPath};
use crate::model::tree::{Tree, Unreadable};
use crate::model::{cycles, words};
use crate::rules::reach::Chain;
use crate::rules::{Detail, Owner, Quote, Standing, Verdict, Violation, ring_sentence, rule_sentence};

pub const UNREADABLE: &str = "unreadable-file";

/// A longer loop is cut short in its finding.
const SHOWN_STEPS: usize = 12;

pub fn unreadable(file: &str, problem: &Unreadable) -> Finding {
    Finding::error(UNREADABLE, file, problem.line, format!("`{}` could not be read: {problem}", path::shown(file)))
        .with_help(format!("fix it, or list it under `exclude` in {}", config::FILE_NAME))
}

/// The files that could not be read, and the imports that resolve to nothing.
pub fn graph_findings(tree: &Tree, config: &Config, graph: &Graph) -> Vec<Finding> {
    let mut findings: Vec<Finding> = graph.unreadable.iter().map(|(file, problem)| unreadable(file, problem)).collect();
    findings.extend(tree.outward_links().iter().map(|link| {
        let message = format!("`{link}` is a link to a folder outside the project, so what it holds is not checked");
        Finding::warning("outward-link", link, 1, message)
            .with_help("list it under `exclude` if that is as it should be")
    }));
    findings.retain(|finding| !config.excludes(&finding.path));
    let is_dangling = |node: &Node| match node {
        Node::Absent(path) => !tree.is_ignored(path, false) && !tree.is_ignored(path, true) && !tree.is_foreign(path),
        node => matches!(node, Node::Unresolved(_)),
    };
    let dangling: Vec<bool> = graph.nodes.iter().map(is_dangling).collect();
    for source in &graph.sources {
        let mut edges: Vec<_> = source.imports(source.is_test).filter(|edge| dangling[edge.to()]).collect();
        edges.sort_by_key(|edge| edge.to());
        edges.dedup_by_key(|edge| edge.to());
        for edge in edges {
            let name = graph.nodes[edge.to()].name();
            let finding = Finding::warning(
                "unresolved-import",
                &source.path,
                edge.line,
                format!("the import of `{name}` resolves to nothing"),
            );
            let help = "correct it; if the file is generated, have git ignore it; if a bundler defines the name, add it to `aliases`";
            findings.push(Finding { span: Some(edge.span.clone()), ..finding.with_target(name).with_help(help) });
        }
    }
    findings
}

/// A finding for each violation that nothing excuses. `cite` words the decisions behind a ring or rule.
pub fn violation_findings(
    config: &Config,
    graph: &Graph,
    verdict: &Verdict,
    cite: impl Fn(Owner) -> Vec<String>,
) -> Vec<Finding> {
    let mut findings = Vec::new();
    for owner in Owner::all(config) {
        let violations = verdict.of(owner);
        // The imports of one group share one list of members.
        let mut cycles: IndexMap<_, (&[RepoPath], Vec<&Violation>), FxBuildHasher> = IndexMap::default();
        let mut found = Vec::new();
        let is_cause =
            |violation: &Violation| !matches!(violation.detail, Detail::EndsChain(_)) && is_reported(violation);
        let shows_chains = violations.iter().any(is_cause);
        for violation in violations {
            match &violation.detail {
                Detail::Cycle(members) => {
                    cycles.entry(members.as_ptr()).or_insert((members, Vec::new())).1.push(violation)
                }
                Detail::EndsChain(_) if shows_chains => {}
                _ if is_reported(violation) => found.push(single(config, graph, violation)),
                _ => {}
            }
        }
        found.extend(cycles.values().filter_map(|(members, imports)| cycle(members, imports)));
        if found.is_empty() {
            continue;
        }
        let (name, rule) = (owner.name(config), owner.rule(config));
        let mut notes = vec![match owner {
            Owner::Ring(index) => format!("ring {name}: {}", ring_sentence(config, index, Quote::Terminal)),
            Owner::Rule(index) => {
                format!("rule {name}: {}", rule_sentence(config, &config.rules[index], Quote::Terminal))
            }
        }];
        notes.extend(rule.and_then(|rule| rule.because.as_ref()).map(|because| format!("because: {}", because.trim())));
        notes.extend(cite(owner));
        let is_target = rule.is_some_and(|rule| rule.target);
        for mut finding in found {
            finding.notes.extend(notes.iter().cloned());
            if is_target {
                (finding.severity, finding.help) =
                    (Severity::Warning, Some("the rule is a target, so this does not fail".to_owned()));
            }
            findings.push(finding.with_rule(name));
        }
    }
    findings
}

fn is_reported(violation: &Violation) -> bool {
    matches!(violation.standing, Standing::Open | Standing::Unmet)
}

fn located(code: &'static str, violation: &Violation, message: String) -> Finding {
    Finding { span: violation.span.clone(), ..Finding::error(code, &violation.file, violation.line, message) }
}

fn single(config: &Config, graph: &Graph, violation: &Violation) -> Finding {
    const MOVE: &str = "move the code that needs it, or add an exception with its reason";
    let Violation { file, target, owner, .. } = violation;
    let name = owner.name(config);
    let imported = violation.import.map(|(_, node)| graph.nodes[node].name()).unwrap_or_default();
    let imported = imported.trim_start_matches("ext:");
    let (code, message, help) = match &violation.detail {
        Detail::Ring(other) => (
            "ring-violation",
            format!(
                "ring `{name}` must not import ring `{}`, but `{file}` imports `{imported}`",
                config.rings[*other].name
            ),
            format!(
                "move the code, or turn the dependency around with an interface in `{name}`; failing that, add an exception with its reason"
            ),
        ),
        Detail::External => (
            "external-violation",
            format!("ring `{name}` must not import `{imported}`"),
            "move the code to an outer ring, or add the package to this ring's `external`".to_owned(),
        ),
        Detail::Forbidden => ("forbidden-import", format!("`{file}` must not import `{imported}`"), MOVE.to_owned()),
        Detail::NotListed => (
            "unlisted-import",
            format!("`{file}` imports `{imported}`, which is not among what it may import"),
            format!("move the code that needs it, or add `{target}` to `may_only_import`"),
        ),
        Detail::Guarded => {
            ("guarded-import", format!("`{file}` is not among those that may import `{imported}`"), MOVE.to_owned())
        }
        Detail::Dependent(members) => (
            "not-independent",
            format!("`{}` must not depend on `{}`, but `{file}` imports `{imported}`", members.0, members.1),
            "move what they share to a place that both may import".to_owned(),
        ),
        Detail::EndsChain(origin) => (
            "forbidden-chain",
            format!("`{file}` imports `{imported}`, which `{origin}` now reaches through it"),
            "remove this import, or cut the chain; `archdoc why` shows it".to_owned(),
        ),
        Detail::Reaches(chain) => return reaches(graph, violation, chain),
        Detail::Missing => {
            let finding = config.finding_at(
                &format!("{}/must_exist", owner.key()),
                "missing-path",
                format!("`{file}` must exist"),
            );
            return finding.with_target(file.to_string()).with_help("put it back, or change the rule if it has moved");
        }
        Detail::Retired => (
            "retired-path",
            format!("`{file}` must not exist"),
            format!("`{target}` is retired; put the code where it now belongs"),
        ),
        Detail::LacksText => (
            "missing-text",
            format!("`{file}` must contain `{target}`"),
            "add it to the code; a comment does not count".to_owned(),
        ),
        Detail::HasText(quote) => (
            "forbidden-text",
            format!("`{file}` must not contain `{quote}`"),
            "remove it, or add an exception with its reason".to_owned(),
        ),
        Detail::Undocumented | Detail::Cycle(_) => {
            let page = owner.rule(config).and_then(|rule| rule.documented_in.as_ref()).map_or("", |page| page.as_str());
            ("undocumented", format!("`{file}` is not documented in `{page}`"), format!("add `{target}` to `{page}`"))
        }
    };
    located(code, violation, message).with_target(&**target).with_help(help)
}

fn reaches(graph: &Graph, violation: &Violation, chain: &Chain) -> Finding {
    let end = graph.nodes[chain.end].name();
    let message = format!(
        "`{}` reaches `{}` through {}",
        violation.file,
        end.trim_start_matches("ext:"),
        words::count(chain.length - 1, "other file")
    );
    let steps = chain.steps.iter().map(|(file, line)| format!("{file}:{line}"));
    located("forbidden-chain", violation, message)
        .with_note(trail("the chain", steps, chain.length, &end))
        .with_target(end)
        .with_help("cut any import of the chain")
}

/// One finding for a strongly connected group, unless all its `imports` are excused.
fn cycle(members: &[RepoPath], imports: &[&Violation]) -> Option<Finding> {
    let reported: Vec<&Violation> = imports.iter().copied().filter(|import| is_reported(import)).collect();
    let first = reported.iter().min_by_key(|import| &import.culprit)?;
    let index: FxHashMap<&str, u32> = members.iter().map(RepoPath::as_str).zip(0..).collect();
    let ends = |import: &Violation| (index[import.culprit.as_str()], index[&*import.target]);
    let has_grown = imports.iter().any(|import| import.standing == Standing::Baselined);
    let (start, second) = ends(first);
    // Of a known cycle, the loop to show is one through a new import.
    let arrows =
        imports.iter().map(|import| ends(import)).filter(|&(from, to)| !has_grown || from != start || to == second);
    let way = cycles::shortest_way(members.len(), arrows, start, start)?;
    let step = |pair: &[u32]| {
        imports.iter().find(|import| {
            *import.culprit == *members[pair[0] as usize] && *import.target == *members[pair[1] as usize]
        })
    };
    let steps: Vec<&Violation> = way.windows(2).take(SHOWN_STEPS).filter_map(step).copied().collect();

    let noun = if first.culprit == first.file { "file" } else { "folder" };
    let size = words::count(members.len(), noun);
    let message = match has_grown {
        true => format!(
            "a known import cycle has grown by {}, and now ties {size} together",
            words::count(reported.len(), "import")
        ),
        false => format!("an import cycle ties {size} together"),
    };
    let places = steps.iter().map(|step| format!("{}:{}", step.file, step.line));
    let finding = located("cycle", steps.first()?, message)
        .with_note(trail("the shortest loop", places, way.len() - 1, path::shown(&first.culprit)))
        .with_help("cut one import of the loop, as by moving what both sides need to a file of its own");
    Some(Finding { members: members.to_vec(), ..finding })
}

/// `length` imports that lead to `end`, of which `steps` are the first.
fn trail(title: &str, steps: impl ExactSizeIterator<Item = String>, length: usize, end: &str) -> String {
    let skipped = (length > steps.len()).then(|| format!("({} more)", length - steps.len()));
    let stops: Vec<String> = steps.chain(skipped).chain([end.to_owned()]).collect();
    format!("{title}:\n   {}", stops.join("\n-> "))
}
