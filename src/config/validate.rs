//! The mistakes that only show between keys.

use rustc_hash::FxHashSet;

use crate::config::{Config, ConfigError, Rule, Selectors};
use crate::model::selector::Selector;
use crate::model::{path, words};

type Checked = Result<(), ConfigError>;

pub fn validate(config: &Config) -> Checked {
    names(config)?;
    rings(config)?;
    for (index, rule) in config.rules.iter().enumerate() {
        demands(config, &format!("rules/{index}"), rule)?;
    }
    exceptions(config)?;
    places(config)
}

fn names(config: &Config) -> Checked {
    let rings = config.rings.iter().enumerate().map(|(index, ring)| ("rings", index, &ring.name));
    let rules = config.rules.iter().enumerate().map(|(index, rule)| ("rules", index, &rule.name));
    let mut seen = FxHashSet::default();
    for (list, index, name) in rings.chain(rules) {
        let fault = if name.trim().is_empty() || name.contains(char::is_control) {
            "a name is one line of text".to_owned()
        } else if !seen.insert(name) {
            format!("`{name}` is already the name of a ring or rule")
        } else {
            continue;
        };
        return Err(config.error_at(&format!("{list}/{index}/name"), fault));
    }
    Ok(())
}

fn rings(config: &Config) -> Checked {
    let names: Vec<&str> = config.rings.iter().map(|ring| ring.name.as_str()).collect();
    let mut paths = FxHashSet::default();
    for (index, ring) in config.rings.iter().enumerate() {
        if ring.paths.is_empty() {
            return Err(config.error_at(&format!("rings/{index}/paths"), format!("ring `{}` has no paths", ring.name)));
        }
        if let Some(position) = ring.paths.iter().position(|pattern| !paths.insert(pattern.as_str())) {
            let message = format!("`{}` is listed twice; a file is in exactly one ring", ring.paths[position]);
            return Err(config.error_at(&format!("rings/{index}/paths/{position}"), message));
        }
        for (position, name) in ring.may_import.iter().flat_map(|list| list.iter()).enumerate() {
            if !names.contains(&name.as_str()) {
                let hint = match name.starts_with("ext:") {
                    true => "outside packages go under `external`".to_owned(),
                    false => words::suggestion(name, &names),
                };
                let key = format!("rings/{index}/may_import/{position}");
                return Err(config.error_at(&key, format!("there is no ring `{name}`; {hint}")));
            }
        }
    }
    Ok(())
}

fn demands(config: &Config, key: &str, rule: &Rule) -> Checked {
    let fail = |part: &str, fault: &str| {
        Err(config.error_at(&format!("{key}/{part}"), format!("rule `{}`: {fault}", rule.name)))
    };
    let lists = [
        ("must_not_import", rule.must_not_import.as_deref().map(<[_]>::len)),
        ("independent", rule.independent.as_deref().map(<[_]>::len)),
        ("must_exist", rule.must_exist.as_deref().map(<[_]>::len)),
        ("must_not_exist", rule.must_not_exist.as_deref().map(<[_]>::len)),
        ("must_contain", rule.must_contain.as_deref().map(<[_]>::len)),
        ("must_not_contain", rule.must_not_contain.as_deref().map(<[_]>::len)),
        ("in", rule.scope.as_deref().map(<[_]>::len)),
    ];
    if let Some((part, _)) = lists.iter().find(|(_, length)| *length == Some(0)) {
        return fail(part, &format!("`{part}` is empty, so it would check nothing"));
    }
    let has_list = lists.iter().any(|(part, length)| *part != "in" && length.is_some());
    let has_allowlist = rule.may_only_import.is_some() || rule.imported_only_by.is_some();
    if rule.each.is_some() != rule.documented_in.is_some() || (rule.mention.is_some() && rule.each.is_none()) {
        return fail("name", "`each`, `documented_in` and `as` go together");
    }
    if rule.each.as_ref().zip(rule.mention.as_ref()).is_some_and(|(each, mention)| !each.is_used_by(mention)) {
        return fail("as", "`as` uses none of the placeholders in `each`, so one mention would do for all");
    }
    if !(has_list || has_allowlist || rule.acyclic.is_some() || rule.each.is_some()) {
        return fail("name", "it demands nothing; add a key such as `must_not_import` or `acyclic`");
    }
    if rule.imported_only_by.is_some() && rule.scope.is_none() {
        return fail("imported_only_by", "`imported_only_by` needs `in`, to say what it guards");
    }
    if rule.transitive && rule.must_not_import.is_none() && rule.independent.is_none() {
        return fail("transitive", "`transitive` goes with `must_not_import` or `independent`");
    }
    let guards_imports = rule.imported_only_by.is_some();
    let only_guards = guards_imports && !has_list && rule.may_only_import.is_none() && rule.acyclic.is_none();
    let importers = [
        ("in", &rule.scope, only_guards),
        ("imported_only_by", &rule.imported_only_by, false),
        ("independent", &rule.independent, false),
    ];
    for (part, selectors, may_be_external) in importers {
        if !may_be_external {
            own_code(config, &format!("{key}/{part}"), selectors.as_ref())?;
        }
    }
    let targets = [("must_not_import", &rule.must_not_import), ("may_only_import", &rule.may_only_import)];
    for (part, selectors) in targets.into_iter().chain(guards_imports.then_some(("in", &rule.scope))) {
        importable(config, &format!("{key}/{part}"), selectors.as_ref())?;
    }
    Ok(())
}

fn exceptions(config: &Config) -> Checked {
    let rings = config.rings.iter().map(|ring| ring.name.as_str());
    let names: Vec<&str> = rings.chain(config.rules.iter().map(|rule| rule.name.as_str())).collect();
    for (index, exception) in config.exceptions.iter().enumerate() {
        let key = |part: &str| format!("exceptions/{index}/{part}");
        let name = &exception.rule;
        if !names.contains(&name.as_str()) {
            let message = format!("there is no ring or rule `{name}`; {}", words::suggestion(name, &names));
            return Err(config.error_at(&key("rule"), message));
        }
        if exception.reason.trim().is_empty() {
            return Err(config.error_at(&key("reason"), "an exception needs a reason"));
        }
        own_code(config, &key("from"), Some(&exception.from))?;
        importable(config, &key("to"), exception.to.as_ref())?;
    }
    Ok(())
}

fn own_code(config: &Config, key: &str, selectors: Option<&Selectors>) -> Checked {
    refuse(config, key, selectors, |selector| match selector {
        Selector::External(_) => {
            Some(format!("`{selector}` is an outside package, but this key names the project's own code"))
        }
        Selector::Own { .. } => None,
    })
}

fn importable(config: &Config, key: &str, selectors: Option<&Selectors>) -> Checked {
    refuse(config, key, selectors, |selector| match selector {
        Selector::Own { written, pattern } if written.ends_with(".go") && config.ring_named(written).is_none() => {
            let folder = path::shown(path::parent(pattern.as_str()));
            Some(format!("Go imports packages, so `{written}` is never imported; name its folder, `{folder}`"))
        }
        _ => None,
    })
}

fn refuse(
    config: &Config,
    key: &str,
    selectors: Option<&Selectors>,
    fault: impl Fn(&Selector) -> Option<String>,
) -> Checked {
    let mut selectors = selectors.into_iter().flat_map(|list| list.iter()).enumerate();
    match selectors.find_map(|(position, selector)| Some((position, fault(selector)?))) {
        Some((position, message)) => Err(config.error_at(&format!("{key}/{position}"), message)),
        None => Ok(()),
    }
}

/// Keys that name one file or folder.
fn places(config: &Config) -> Checked {
    let mut seen = FxHashSet::default();
    for page in config.pages.iter().flat_map(|pages| pages.0.keys()) {
        let fault = match path::join("", page) {
            None => "is outside the project",
            Some(_) if !path::is_markdown(page) => "is not a Markdown file",
            Some(page) if !seen.insert(page.clone()) => "is listed twice",
            Some(_) => continue,
        };
        return Err(config.error_at(&format!("pages/{page}"), format!("the page `{page}` {fault}")));
    }
    if config.map.depth == 0 {
        return Err(config.error_at("map/depth", "`depth` starts at 1"));
    }
    if config.repository.as_ref().is_some_and(|url| !url.starts_with("https://") && !url.starts_with("http://")) {
        return Err(config.error_at("repository", "`repository` is a web address that starts with `https://`"));
    }
    Ok(())
}
