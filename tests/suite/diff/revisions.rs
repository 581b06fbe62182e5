//! Which commit is compared, and how it is read from git.

use super::{CONFIG, assert_quiet, command, diff, items, json, shop, write_go};
use crate::support::{Repo, Run};

const MINE: &str = "Added: `app/mine` in ring `app`";

/// On the branch `topic`, which adds `app/mine`, while `main` has gone on to add `app/theirs`.
fn forked() -> Repo {
    let repo = shop("");
    repo.git(&["branch", "topic"]);
    write_go(&repo, "app/theirs/theirs.go", &[]);
    repo.commit();
    repo.git(&["checkout", "-q", "topic"]);
    write_go(&repo, "app/mine/mine.go", &[]);
    repo.commit();
    repo
}

fn clone(origin: &Repo, options: &[&str]) -> Repo {
    let repo = Repo::new(&[]);
    repo.git(&[&["clone", "-q", "--no-local"], options, &[origin.path().to_str().unwrap(), "."]].concat());
    repo
}

#[test]
fn a_branch_is_compared_with_where_it_forked() {
    let repo = forked();
    assert_eq!(items(&repo), [MINE]);
    assert_eq!(diff(&repo, &["main"]).says("the merge base with `main`").stdout, diff(&repo, &[]).stdout);
    diff(&repo, &["--exact", "main"]).exits(0).says("Removed: `app/theirs`");
    repo.git(&["checkout", "-q", "--detach"]);
    assert_eq!(items(&repo), [MINE]);
    repo.git(&["merge", "-q", "--no-commit", "main"]);
    assert_eq!(items(&repo), [MINE]);
}

#[test]
fn the_default_branch_is_the_remotes_or_the_pull_requests_target() {
    let origin = forked();
    origin.git(&["branch", "-m", "main", "stable"]);
    diff(&origin, &[]).exits(2).says("cannot tell which branch is the default");
    origin.git(&["checkout", "-q", "stable"]);
    let repo = clone(&origin, &[]);
    assert_quiet(diff(&repo, &[])).says("`HEAD`");
    repo.git(&["checkout", "-q", "origin/topic"]);
    assert_eq!(items(&repo), [MINE]);
    assert_quiet(Run::of(command(&repo, &[]).env("GITHUB_BASE_REF", "topic")));
    Run::of(command(&repo, &[]).env("GITHUB_BASE_REF", "gone")).exits(2).says("lacks `gone`");
    diff(&repo, &["topic"]).exits(2).says("did you mean `origin/topic`?");
}

#[test]
fn a_shallow_clone_says_what_it_lacks() {
    let origin = forked();
    let repo = clone(&origin, &["--depth=1"]);
    repo.git(&["checkout", "-q", "--detach"]);
    repo.git(&["update-ref", "--no-deref", "-d", "refs/remotes/origin/HEAD"]);
    diff(&repo, &[]).exits(2).says("shallow").says("fetch-depth: 0");
    diff(&repo, &["HEAD~1"]).exits(2).says("shallow, and has no revision `HEAD~1`");
    let repo = clone(&origin, &["--depth=1", "--no-single-branch"]);
    diff(&repo, &["origin/main"]).exits(2).says("shallow, and lacks the commit at which HEAD left");
    diff(&repo, &["--exact", "origin/main"]).exits(0).says(MINE);
}

#[test]
fn a_partial_clone_is_not_filled() {
    let origin = shop("");
    write_go(&origin, "app/order/order.go", &[]);
    origin.commit();
    origin.git(&["config", "uploadpack.allowFilter", "true"]);
    let repo = clone(&origin, &["--filter=blob:none"]);
    repo.git(&["config", "protocol.file.allow", "always"]);
    diff(&repo, &["HEAD~1"]).exits(2).says("lacks the old content of app/order/order.go");
    repo.git(&["diff", "--stat", "HEAD~1"]);
    diff(&repo, &["HEAD~1"]).exits(0).says("Vanished: `app` → `domain`");
}

#[test]
fn what_is_no_revision_is_refused() {
    let repo = shop("");
    diff(&repo, &["nowhere"]).exits(2).says("there is no revision `nowhere`");
    diff(&repo, &["HEAD:go.mod"]).exits(2).says("there is no revision");
    diff(&repo, &["HEAD@{9}"]).exits(2).says("there is no revision");
    diff(&repo, &["main..HEAD"]).exits(2).says("is a range");
    diff(&repo, &["--", "--all"]).exits(2).says("none starts with `-`");
    Run::of(command(&repo, &[]).env("PATH", repo.path())).exits(2).says("needs git");
    let repo = Repo::new(&[("a.py", "")]);
    diff(&repo, &[]).exits(2).says("not in a git repository");
    repo.git(&["init", "-q"]);
    diff(&repo, &[]).exits(2).says("no commit yet");
}

#[test]
fn a_project_may_lie_in_a_folder_of_the_repository() {
    let repo = Repo::new(&[("shop/go.mod", "module shop\n"), ("shop/archdoc.yaml", CONFIG), ("other/a.py", "")]);
    write_go(&repo, "shop/app/order/order.go", &[]);
    repo.commit();
    repo.remove("other/a.py");
    assert_quiet(diff(&repo, &["-C", "shop/app"])).says("0 files touched");
    write_go(&repo, "shop/app/mine/mine.go", &[]);
    diff(&repo, &["-C", "shop/app"]).says(MINE);
}

#[test]
fn line_endings_and_a_sparse_checkout_change_nothing() {
    let repo = shop("");
    repo.write("app/order/order.go", repo.read("app/order/order.go").replace('\n', "\r\n"));
    assert_quiet(diff(&repo, &[])).says("0 files touched");
    repo.git(&["checkout", "-q", "."]);
    repo.git(&["sparse-checkout", "set", "app", "domain"]);
    assert_quiet(diff(&repo, &[])).says("A sparse checkout leaves out 2 files");
}

#[cfg(unix)]
#[test]
fn links_and_submodules_are_as_the_walk_has_them() {
    let (repo, outside) = (shop(""), Repo::new(&[("a.go", "package a\n")]));
    repo.write(".gitignore", "built\nignored.go\n");
    repo.write("built/a.txt", "");
    write_go(&repo, "app/order/ignored.go", &["example.org/tracked"]);
    write_go(&repo, "cmd/shop/more.go", &["shop/app/linked", "shop/app/module/x", "shop/app/away"]);
    let links = [
        ("../order/order.go", "app/copy/order.go"),
        ("order", "app/linked"),
        (outside.path().to_str().unwrap(), "app/away"),
        ("built", "to-built"),
        ("nowhere", "dangling"),
        ("loop", "loop"),
    ];
    std::fs::create_dir(repo.path().join("app/copy")).unwrap();
    for (target, link) in links {
        std::os::unix::fs::symlink(target, repo.path().join(link)).unwrap();
    }
    std::fs::create_dir(repo.path().join("app/module")).unwrap();
    let commit = repo.git(&["rev-parse", "HEAD"]);
    repo.git(&["update-index", "--add", "--cacheinfo", "160000", commit.trim(), "app/module"]);
    repo.git(&["add", "-f", "app/order/ignored.go"]);
    repo.commit();
    assert_quiet(diff(&repo, &[])).says("0 files touched");

    write_go(&repo, "app/order/order.go", &[]);
    let vanished = json(&repo)["package_edges"]["removed"].clone();
    assert_eq!([&vanished[0]["from"], &vanished[1]["from"]], ["app/copy", "app/order"]);
}

#[cfg(unix)]
#[test]
fn nothing_is_written_and_no_configured_program_runs() {
    let repo = shop("");
    repo.write(".gitattributes", "* filter=mark diff=mark\n");
    repo.commit();
    for key in ["core.fsmonitor", "core.pager", "diff.mark.textconv", "filter.mark.clean", "filter.mark.smudge"] {
        repo.git(&["config", key, "touch ran; cat"]);
    }
    write_go(&repo, "app/order/order.go", &[]);
    let state = || (repo.snapshot(), std::fs::read(repo.path().join(".git/index")).unwrap());
    let before = state();
    diff(&repo, &["HEAD"]).exits(0).says("Vanished");
    diff(&repo, &[":go.mod"]).exits(2);
    assert!(before == state());
}

#[cfg(target_os = "linux")]
#[test]
fn a_name_that_is_not_utf8_is_no_change() {
    use std::os::unix::ffi::OsStrExt;
    let repo = shop("");
    std::fs::write(repo.path().join(std::ffi::OsStr::from_bytes(b"app/order/caf\xe9.go")), "package p\n").unwrap();
    repo.commit();
    assert_quiet(diff(&repo, &[])).says("0 files touched").says("its name is not UTF-8");
}
