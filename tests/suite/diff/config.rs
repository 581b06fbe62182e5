//! Changes to the config and the baseline.

use super::{CONFIG, assert_quiet, diff, items, json, shop, write_go};

/// Each changed ring, rule and setting as `change name`.
fn rule_changes(repo: &crate::support::Repo) -> String {
    let review = json(repo);
    let changes = review["rules"].as_array().unwrap().iter();
    changes.map(|rule| format!("{} {}", rule["change"], rule["name"]).replace('"', "")).collect::<Vec<_>>().join(", ")
}

#[test]
fn each_way_to_loosen_a_rule_is_seen_and_its_reverse_is_not_called_so() {
    let cases = [
        ("must_not_import: [app, cmd]", "must_not_import: app", "tightened"),
        ("must_not_import: ./app", "must_not_import: app/order", "tightened"),
        ("must_not_import: app", "must_not_import: app, target: true", "tightened"),
        ("must_not_import: app", "must_not_import: app, type_only: allow", "tightened"),
        ("must_not_import: app, transitive: true", "must_not_import: app", "tightened"),
        ("must_not_import: app, tests: true", "must_not_import: app", "tightened"),
        ("must_not_import: app", "must_not_import: app, in: domain", "tightened"),
        ("must_not_import: app, in: [domain, cmd]", "must_not_import: app, in: domain", "tightened"),
        ("may_only_import: app", "may_only_import: [app, cmd]", "tightened"),
        ("may_only_import: [], acyclic: files", "acyclic: files", "tightened"),
        ("in: app, imported_only_by: cmd", "in: app, imported_only_by: [cmd, domain]", "tightened"),
        ("in: app, may_only_import: []", "in: [app, cmd], may_only_import: []", "loosened"),
        ("independent: 'app/*'", "independent: 'app/o*'", "loosened"),
        ("acyclic: folders", "acyclic: files", "loosened"),
        ("must_exist: app/order", "must_exist: app", "loosened"),
        ("must_not_exist: old", "must_not_exist: old/one", "tightened"),
        ("must_contain: [a, b]", "must_contain: a", "tightened"),
        ("must_not_contain: [a, b]", "must_not_contain: a", "tightened"),
        ("each: 'app/{x}', documented_in: a.md", "each: 'cmd/{x}', documented_in: a.md", "loosened"),
    ];
    let config = |looser: bool| {
        let rule = |(index, case): (usize, &(&str, &str, &str))| {
            format!("  - {{name: r{index}, {}}}\n", if looser { case.1 } else { case.0 })
        };
        format!("rules:\n{}", cases.iter().enumerate().map(rule).collect::<String>())
    };
    let repo = shop(&config(false));
    repo.write("archdoc.yaml", CONFIG.to_owned() + &config(true));
    let all: Vec<String> = (0..cases.len()).map(|index| format!("loosened r{index}")).collect();
    assert_eq!(rule_changes(&repo), all.join(", "));

    repo.commit();
    repo.write("archdoc.yaml", CONFIG.to_owned() + &config(false));
    let back = rule_changes(&repo);
    for (index, case) in cases.iter().enumerate() {
        assert!(back.split(", ").any(|change| change == format!("{} r{index}", case.2)), "{case:?}: {back}");
    }
}

#[test]
fn each_way_to_loosen_a_ring_or_a_setting_is_seen() {
    let rule = "rules: {name: old, acyclic: files}\n";
    let repo = shop(rule);
    let (domain, app) = ("  - {name: domain, paths: domain, external: [std]}\n", "  - {name: app, paths: app}\n");
    let cases = [
        ("[adapters]", "[adapters, app]", "loosened cmd"),
        (", may_import: [adapters]", "", "loosened cmd"),
        ("[std]", "[std, example.org]", "loosened domain"),
        (", external: [std]", "", "loosened domain"),
        ("paths: app}", "paths: app, type_only: allow}", "loosened app"),
        ("paths: app}", "paths: [app, domain/cart]}", "loosened domain, changed app"),
        (&format!("{domain}{app}"), &format!("{app}{domain}"), "loosened domain, tightened app"),
        (app, "", "removed app"),
        ("name: app", "name: use-cases", "changed use-cases"),
        (rule, "", "removed old"),
        ("name: old", "name: new", "changed new"),
        ("rules:", "tests: app\nrules:", "loosened tests"),
        ("rules:", "pages: {}\nrules:", "loosened pages"),
        ("rules:", "prose: []\nrules:", "loosened prose"),
        ("rules:", "# A remark.\ntitle: Shop\nrules:", ""),
    ];
    for (old, new, expected) in cases {
        repo.write("archdoc.yaml", format!("{CONFIG}{rule}").replacen(old, new, 1));
        assert_eq!(rule_changes(&repo), expected, "{new}");
    }
}

#[test]
fn a_loosened_rule_is_shown_before_and_after() {
    let repo = shop("");
    repo.replace("archdoc.yaml", "[adapters]", "[adapters, app]");
    let expected = "- **Loosened** ring `cmd`: `may_import` gains `app`\n  - Before: Imports only adapters.\n  - After: Imports only app and adapters.\n";
    diff(&repo, &[]).exits(0).says(expected);
}

#[test]
fn excluded_code_has_not_been_removed() {
    let repo = shop("");
    repo.replace("archdoc.yaml", "rings:", "exclude: adapters/store\nrings:");
    assert_eq!(items(&repo), ["**Loosened** setting `exclude`: `exclude` gains `adapters/store`"]);
}

#[test]
fn exceptions_are_added_extended_narrowed_and_paid_off() {
    let repo = shop(
        "exceptions:
  - {rule: domain, from: domain/a, to: app, reason: A., until: 2099-01-01}
  - {rule: domain, from: domain/b, to: app, reason: B.}
  - {rule: domain, from: domain/c, reason: C.}
  - {rule: domain, from: domain/d, reason: D.}
  - {rule: domain, from: domain/e, reason: E.}
",
    );
    write_go(&repo, "domain/e/e.go", &["shop/app/order"]);
    repo.commit();
    let exceptions = "exceptions:
  - {rule: domain, from: domain/a, to: app, reason: A., until: 2099-06-01}
  - {rule: domain, from: domain/b, reason: B.}
  - {rule: domain, from: domain/c, to: app, reason: C.}
  - {rule: app, from: app/order, reason: '@all <b>'}
";
    repo.write("archdoc.yaml", CONFIG.to_owned() + exceptions);
    assert_eq!(
        items(&repo),
        [
            "**Added**: exception to `app` for `app/order`, with no end. @&#8203;all \\<b\\>",
            "**Extended**: exception to `domain` for `domain/a` → `app`, until 2099-06-01. A.",
            "**Extended**: exception to `domain` for `domain/b`, with no end. B.",
            "Narrowed: exception to `domain` for `domain/c` → `app`, with no end. C.",
            "Paid off: exception to `domain` for `domain/d`, with no end. D.",
            "Dropped without a fix: exception to `domain` for `domain/e`, with no end. E.",
        ]
    );
}

#[test]
fn baseline_entries_are_added_and_paid_off() {
    let repo = shop("");
    write_go(&repo, "domain/cart/a.go", &["shop/app/order"]);
    repo.write("archdoc.baseline", "rules\tdomain\tdomain/cart/a.go\tapp/order\n");
    repo.commit();
    repo.remove("domain/cart/a.go");
    write_go(&repo, "domain/cart/b.go", &["shop/app/order"]);
    repo.replace("archdoc.baseline", "a.go", "b.go");
    assert_eq!(
        items(&repo),
        [
            "**Added**: baseline entry of `domain` for `domain/cart/b.go` → `app/order`",
            "Paid off: baseline entry of `domain` for `domain/cart/a.go` → `app/order`",
        ]
    );
}

#[test]
fn a_revision_without_a_valid_config_is_judged_by_todays() {
    let repo = shop("");
    repo.remove("archdoc.yaml");
    assert_eq!(rule_changes(&repo), "removed domain, removed app, removed adapters, removed cmd");
    repo.commit();
    repo.write("archdoc.yaml", CONFIG);
    repo.write("archdoc.baseline", "rules\tdomain\tdomain/cart/cart.go\tapp/order\n");
    assert_quiet(diff(&repo, &[])).says("has no `archdoc.yaml`, so it is judged by today's");

    repo.write("archdoc.yaml", "\nringz: []\n");
    repo.commit();
    repo.write("archdoc.yaml", CONFIG);
    diff(&repo, &[]).exits(0).says("has an invalid `archdoc.yaml`").says("`archdoc.yaml:2`, in the old revision");
}
