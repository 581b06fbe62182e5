//! `archdoc diff`.

mod code;
mod config;
mod revisions;

use std::process::Command;

use serde_json::Value;

use crate::support::{Repo, Run};

const CONFIG: &str = "\
rings:
  - {name: domain, paths: domain, external: [std]}
  - {name: app, paths: app}
  - {name: adapters, paths: adapters}
  - {name: cmd, paths: cmd, may_import: [adapters]}
";

/// A committed Go project in which each ring imports the one inside it.
fn shop(more_config: &str) -> Repo {
    let repo = Repo::new(&[("go.mod", "module shop\n"), ("archdoc.yaml", &format!("{CONFIG}{more_config}"))]);
    write_go(&repo, "domain/cart/cart.go", &[]);
    write_go(&repo, "app/order/order.go", &["shop/domain/cart"]);
    write_go(&repo, "adapters/store/store.go", &["shop/app/order", "example.org/sql"]);
    write_go(&repo, "cmd/shop/shop.go", &["shop/adapters/store"]);
    repo.commit();
    repo
}

/// The imports start on line 2. The functions are named after the file.
fn write_go(repo: &Repo, file: &str, imports: &[&str]) {
    let name = file.rsplit('/').next().unwrap().trim_end_matches(".go");
    let imports: String = imports.iter().map(|import| format!("import _ \"{import}\"\n")).collect();
    repo.write(file, format!("package p\n{imports}func {name}A() {{}}\nfunc {name}B() {{}}\nfunc {name}C() {{}}\n"));
}

/// `archdoc diff`, unaware of any pull request in which the tests themselves run.
fn command(repo: &Repo, arguments: &[&str]) -> Command {
    let mut command = repo.command(&[&["diff"], arguments].concat());
    let names_a_target = |name: &String| {
        ["GITHUB_", "CI_MERGE_", "BITBUCKET_", "SYSTEM_PULL", "CHANGE_"].iter().any(|start| name.starts_with(start))
    };
    for name in std::env::vars_os().filter_map(|(name, _)| name.into_string().ok()).filter(names_a_target) {
        command.env_remove(name);
    }
    command
}

fn diff(repo: &Repo, arguments: &[&str]) -> Run {
    Run::of(&mut command(repo, arguments))
}

fn json(repo: &Repo) -> Value {
    diff(repo, &["--format", "json"]).exits(0).json()
}

/// The list items of the Markdown.
#[track_caller]
fn items(repo: &Repo) -> Vec<String> {
    diff(repo, &[]).exits(0).stdout.lines().filter_map(|line| line.strip_prefix("- ")).map(str::to_owned).collect()
}

#[track_caller]
fn assert_quiet(run: Run) -> Run {
    assert_eq!(run.stdout, "");
    run.exits(0).says("No change to the architecture")
}
