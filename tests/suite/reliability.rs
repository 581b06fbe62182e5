//! Repositories as people really have them, and as strangers might send them.

use std::fs;
use std::process::Stdio;

use crate::support::{Repo, Run};

const RINGS: &str = "rings:\n  - {name: core, paths: core}\n  - {name: db, paths: db}\n";
const PAGE: &str = "docs/architecture.md";

fn project() -> Repo {
    Repo::new(&[("archdoc.yaml", RINGS), ("core/a.ts", "export class A {}\n"), ("db/x.ts", "import '../core/a';\n")])
}

/// A file in each language that imports outward on its second line.
fn offenders() -> [(&'static str, &'static str); 4] {
    [
        ("core/é b.ts", "// café\nimport '../db/x';\n"),
        ("core/é b.py", "# café\nimport db.y\n"),
        ("core/é b.go", "package core // café\nimport \"m/db\"\n"),
        ("core/mod.rs", "// café\nuse crate::db::Row;\n"),
    ]
}

fn polyglot() -> Repo {
    let repo = project();
    repo.write("go.mod", "module m\n");
    repo.write("Cargo.toml", "[package]\nname = \"m\"\nedition = \"2021\"\n[lib]\npath = \"db/lib.rs\"\n");
    repo.write("db/lib.rs", "#[path = \"../core/mod.rs\"]\nmod inner;\nmod db;\n");
    for (path, text) in
        [("db/db.rs", "pub struct Row;"), ("db/y.py", ""), ("db/z.go", "package db"), ("core/mod.rs", "")]
    {
        repo.write(path, text);
    }
    repo
}

#[test]
fn source_gives_the_same_finding_however_it_is_saved() {
    for (path, text) in offenders() {
        let utf16 =
            |order: fn(u16) -> [u8; 2]| format!("\u{feff}{text}").encode_utf16().flat_map(order).collect::<Vec<u8>>();
        let windows = format!("\u{feff}{}", text.replace('\n', "\r\n")).into_bytes();
        let latin1 = text.chars().map(|character| character as u8).collect();
        for bytes in [text.into(), windows, latin1, utf16(u16::to_le_bytes), utf16(u16::to_be_bytes)] {
            let repo = polyglot();
            repo.write(path, bytes);
            assert_eq!(repo.faults("rules"), [format!("ring-violation {path}:2")]);
            repo.run(&["check", "--only", "rules"]).says(text.lines().nth(1).unwrap());
        }
    }
}

#[test]
fn a_merge_conflict_in_source_is_never_green() {
    for (path, text) in offenders() {
        let repo = polyglot();
        let (first, import) = text.split_once('\n').unwrap();
        repo.write(path, format!("{first}\n<<<<<<< ours\n=======\n{import}>>>>>>> theirs\n"));
        repo.run(&["check", "--only", "rules"]).exits(1).says(path);
    }
}

#[test]
fn a_tracked_file_counts_though_it_is_ignored() {
    let repo = project();
    repo.write("core/gen/b.ts", "import '../../db/x';\n");
    repo.commit();
    repo.write(".gitignore", "gen/\n");
    repo.write("core/gen/untracked.ts", "import '../../db/x';\n");
    assert_eq!(repo.faults("rules"), ["ring-violation core/gen/b.ts:1"]);
}

#[test]
fn the_mark_of_a_built_site_hides_no_tracked_source() {
    let repo = project();
    repo.write("core/x/.archdoc-site", "");
    repo.write("core/x/b.ts", "import '../../db/x';\n");
    repo.commit();
    assert_eq!(repo.faults("rules"), ["ring-violation core/x/b.ts:1"]);
}

#[test]
fn only_the_repositorys_own_ignore_files_count() {
    let outer = Repo::new(&[(".gitignore", "*\n!.gitignore\n")]);
    outer.commit();
    for (path, bytes) in project().snapshot() {
        outer.write(&format!(".hidden/app/{path}"), bytes);
    }
    outer.write(".hidden/app/core/dist/b.ts", "import '../../db/x';\n");
    outer.write(".hidden/app/.ignore", "dist\n");
    let check = || outer.run(&["-C", ".hidden/app/db", "check", "--only", "rules"]);
    check().exits(1).says("core/dist/b.ts");

    // Once the project is part of that repository, its ignore files are the project's own.
    outer.write(".gitignore", "/.hidden/app/core/dist\n");
    outer.commit();
    check().exits(0);
}

#[test]
fn a_submodule_is_not_the_projects_code() {
    let repo = project();
    repo.write("third/.git", "gitdir: ../.git/modules/third\n");
    repo.write("third/loose.ts", "");
    repo.ok(&["check", "--only", "rules"]);
}

#[test]
fn the_same_bytes_come_out_anywhere() {
    let settings = [("LC_ALL", "tr_TR.UTF-8"), ("TZ", "Pacific/Kiritimati"), ("RAYON_NUM_THREADS", "7")];
    let outputs = [&settings[..], &[("RAYON_NUM_THREADS", "1")]].map(|variables| {
        let repo = polyglot();
        offenders().into_iter().for_each(|(path, text)| repo.write(path, text));
        let run = |arguments: &[&str]| Run::of(repo.command(arguments).envs(variables.iter().copied())).stdout;
        (
            [
                run(&["check", "--format", "json"]),
                run(&["baseline"]),
                run(&["generate"]),
                run(&["graph", "--external"]),
            ],
            repo.snapshot(),
        )
    });
    assert_eq!(outputs[0], outputs[1]);
}

#[test]
fn a_page_that_is_not_utf8_is_left_alone() {
    let repo = project();
    repo.write(PAGE, b"# Title\n\nCaf\xe9\n");
    let before = repo.snapshot();
    repo.run(&["generate"]).exits(2).says("docs/architecture.md:3").says("not UTF-8");
    assert_eq!(repo.faults("pages")[0], "unreadable-page docs/architecture.md:3");
    assert_eq!(repo.snapshot(), before);
}

#[test]
fn several_runs_at_once_leave_whole_pages() {
    let repo = project();
    let start = |_| repo.command(&["generate"]).stdout(Stdio::null()).stderr(Stdio::null()).spawn().unwrap();
    for mut child in (0..4).map(start).collect::<Vec<_>>() {
        assert!(child.wait().unwrap().success());
    }
    repo.ok(&["check"]);
    assert_eq!(repo.snapshot().len(), 5);
}

#[test]
fn a_closed_pipe_is_no_error() {
    let (reader, writer) = std::io::pipe().unwrap();
    drop(reader);
    assert_eq!(Run::of(project().command(&["graph"]).stdout(writer)).exits(0).stderr, "");
}

#[test]
fn a_config_or_template_that_runs_away_is_refused() {
    let aliases: String = (1..40).map(|level| format!("  - &a{level} [*a{0}, *a{0}, *a{0}]\n", level - 1)).collect();
    let doubling = "{% set_global s = 'x' %}{% for i in range(end=60) %}{% set_global s = s ~ s %}{% endfor %}";
    let flooding = "{% for i in range(end=99999) %}{% for j in range(end=99999) %}{{ rings }}{% endfor %}{% endfor %}";
    let cases = [
        (format!("exclude:\n  - &a0 x\n{aliases}"), "", "archdoc.yaml:"),
        (format!("exclude: {}", "[".repeat(1_000_000)), "", "nested more than"),
        (format!("exclude: '{}'", "{a,".repeat(400) + &"}".repeat(400)), "", "not a valid glob"),
        ("rules: {name: r, must_contain: '((a{999}){999}){999}'}".to_owned(), "", "size limit"),
        (format!("templates: t\n{RINGS}"), doubling, "takes more than"),
        (format!("templates: t\n{RINGS}"), flooding, "the template t/rings.md"),
    ];
    for (config, template, message) in cases {
        let repo = project();
        repo.write("archdoc.yaml", config);
        repo.write("t/rings.md", template);
        repo.run(&["check"]).exits(2).says(message);
    }
}

#[test]
fn a_file_above_the_size_limit_says_how_to_exclude_it() {
    let repo = project();
    fs::File::create(repo.path().join("core/huge.ts")).unwrap().set_len(65 << 20).unwrap();
    repo.run(&["check"]).exits(1).says("larger than 64 MiB").says("`exclude`");
}

#[cfg(unix)]
mod unix {
    use std::os::unix::ffi::OsStrExt;
    use std::os::unix::fs::{PermissionsExt, symlink};

    use super::*;

    #[test]
    fn no_link_leads_a_read_or_a_write_outside() {
        let outside =
            Repo::new(&[("secret.ts", "import 'SECRET';\n"), ("architecture.md", "SECRET\n"), ("rings.md", "SECRET")]);
        let before = outside.snapshot();
        let links = [
            ("core/b.ts", "secret.ts"),
            ("docs", ""),
            ("t/rings.md", "rings.md"),
            ("archdoc.baseline", "rings.md"),
            ("archdoc.yaml", "rings.md"),
        ];
        for (link, target) in links {
            let repo = project();
            repo.write("archdoc.yaml", format!("templates: t\n{RINGS}"));
            repo.write("t/notes.txt", "");
            let _ = fs::remove_file(repo.path().join(link));
            symlink(outside.path().join(target), repo.path().join(link)).unwrap();
            for command in ["check", "generate"] {
                let run = repo.run(&[command]).says("leaves the project");
                assert!(run.status != 0 && !run.stdout.contains("SECRET") && !run.stderr.contains("SECRET"), "{run:?}");
            }
        }
        assert_eq!(outside.snapshot(), before);
    }

    #[test]
    fn links_inside_the_project_are_followed_and_loops_end() {
        let repo = project();
        symlink("..", repo.path().join("core/up")).unwrap();
        repo.write("core/b.ts", "import './up/db/x';\n");
        assert_eq!(repo.faults("rules"), ["ring-violation core/b.ts:1"]);
        repo.remove("core/b.ts");
        symlink("b.ts", repo.path().join("core/b.ts")).unwrap();
        assert_eq!(repo.faults("rules"), ["unreadable-file core/b.ts:1"]);
    }

    #[test]
    fn a_linked_page_is_checked_where_it_really_is() {
        let repo = project();
        repo.write("notes/design.md", "[Good](../core/a.ts)\n\n[Dead](gone.md)\n");
        symlink("notes/design.md", repo.path().join("ARCHITECTURE.md")).unwrap();
        assert_eq!(repo.faults("prose"), ["dead-link notes/design.md:3"]);
    }

    #[test]
    fn a_renumbered_record_keeps_its_permissions_and_leaves_no_folder() {
        let repo = Repo::new(&[
            ("adr/0001-a/README.md", "# 1. A\n\nStatus: accepted\n"),
            ("adr/0002-b/README.md", "# 2. B\n\nStatus: accepted\n"),
        ]);
        fs::set_permissions(repo.path().join("adr/0002-b/README.md"), fs::Permissions::from_mode(0o600)).unwrap();
        repo.ok(&["adr", "renumber", "2", "5"]);
        assert_eq!(repo.path().join("adr/0005-b/README.md").metadata().unwrap().permissions().mode() & 0o777, 0o600);
        assert!(!repo.exists("adr/0002-b"));
    }

    #[test]
    fn a_linked_folder_outside_is_named_as_unchecked() {
        let (repo, outside) = (project(), Repo::new(&[("x.ts", "")]));
        symlink(outside.path(), repo.path().join("core/shared")).unwrap();
        assert_eq!(repo.faults("rules"), ["outward-link core/shared:1"]);
    }

    #[test]
    fn a_write_that_is_cut_short_leaves_every_file_as_it_was() {
        let repo = project();
        repo.write(PAGE, "Words. ".repeat(1000));
        repo.write(".gitignore", "wiki\n");
        repo.ok(&["wiki", "wiki"]);
        repo.write(PAGE, "Other words. ".repeat(1000));
        let before = repo.snapshot();
        for command in ["generate", "wiki wiki"] {
            let script = format!("trap '' XFSZ; ulimit -f 4; exec \"$0\" {command}");
            let mut shell = std::process::Command::new("sh");
            Run::of(shell.args(["-c", &script, env!("CARGO_BIN_EXE_archdoc")]).current_dir(repo.path()))
                .exits(2)
                .says("cannot write");
            assert_eq!(repo.snapshot(), before);
        }
    }

    #[test]
    fn a_rewritten_page_keeps_its_permissions_and_its_link() {
        let repo = project();
        repo.write("docs/real.md", "# Mine\n");
        let real = repo.path().join("docs/real.md");
        fs::set_permissions(&real, fs::Permissions::from_mode(0o640)).unwrap();
        symlink("real.md", repo.path().join(PAGE)).unwrap();
        repo.ok(&["generate"]);
        assert!(repo.read("docs/real.md").contains("## Rings") && repo.path().join(PAGE).is_symlink());
        assert_eq!(real.metadata().unwrap().permissions().mode() & 0o777, 0o640);
    }

    #[test]
    fn a_file_name_cannot_steer_the_terminal_or_the_runner() {
        let repo = project();
        repo.write("core/\u{1b}[2J\n::error::x ##[error].ts", "import '../db/x'; // \u{1b}]0;title\u{7} ##[error]\n");
        for arguments in [
            &["check"][..],
            &["check", "--format", "github"],
            &["check", "--format", "json"],
            &["graph"],
            &["why", "core", "db"],
        ] {
            let run = Run::of(repo.command(arguments).env("CLICOLOR_FORCE", "1"));
            for danger in ["\u{1b}[2J", "\u{1b}]0", "\n::error::x", "##[error]"] {
                assert!(!run.stdout.contains(danger) && !run.stderr.contains(danger), "{danger:?} in {run:?}");
            }
        }
    }

    #[test]
    #[cfg(target_os = "linux")]
    fn a_name_that_is_not_utf8_is_named_as_the_cause() {
        let repo = project();
        fs::write(repo.path().join(std::ffi::OsStr::from_bytes(b"core/caf\xe9.ts")), "").unwrap();
        repo.run(&["check"]).exits(1).says("its name is not UTF-8");
    }
}
