//! The projects in `examples/` are green, and each of their rules bites.

use crate::support::Repo;

/// Each breach is the rule that it breaks, a file, and a line added to that file.
fn assert_example(name: &str, breaches: &[(&str, &str, &str)]) {
    let copy = || Repo::copy_of(&format!("examples/{name}"));
    copy().ok(&["check"]);
    for (rule, path, line) in breaches {
        let repo = copy();
        let text = if repo.exists(path) { repo.read(path) } else { String::new() };
        repo.write(path, format!("{text}{line}\n"));
        let findings = repo.findings("rules");
        assert!(
            findings.iter().any(|finding| finding["rule"] == *rule && finding["severity"] == "error"),
            "{rule}: {findings:?}"
        );
    }
}

#[test]
fn go_cli() {
    assert_example(
        "go-cli",
        &[
            ("domain-is-pure", "internal/domain/timesheet/new.go", "package timesheet\nimport \"os\""),
            ("only-main-wires", "cmd/new.go", "package cmd\nimport \"example.com/tally/internal/wire\""),
            ("cmd", "cmd/new.go", "package cmd\nimport \"example.com/tally/internal/adapters/jsonfile\""),
            (
                "use-cases-stand-alone",
                "internal/application/record/new.go",
                "package record\nimport \"example.com/tally/internal/application/summarize\"",
            ),
            ("commands-are-documented", "cmd/export.go", "package cmd"),
        ],
    );
}

#[test]
fn ts_service() {
    assert_example(
        "ts-service",
        &[
            ("application", "src/application/schedule.ts", "import 'pg';"),
            ("use-cases-get-their-ports", "src/application/schedule.ts", "new MemoryRepository();"),
            ("use-cases-get-their-ports", "src/application/schedule.ts", "fetch('/');"),
            ("entry-points-stand-alone", "src/entrypoints/http/index.ts", "import '../worker/index.js';"),
            ("names-say-what-things-do", "src/domain/reminder.ts", "class ReminderManager {}"),
            ("no-cycles", "src/domain/reminder.ts", "import type {} from '../ports/notifier.js';"),
        ],
    );
}

#[test]
fn python_app() {
    assert_example(
        "python-app",
        &[
            ("domain", "src/lending/domain/loan.py", "from ..infrastructure import sqlite_loans"),
            ("the-core-is-pure", "src/lending/application/lend.py", "import subprocess"),
            ("time-is-an-argument", "src/lending/domain/loan.py", "TODAY = date.today()"),
            ("no-grab-bags", "src/lending/domain/utils.py", ""),
            ("no-cycles", "src/lending/domain/loan.py", "import lending.application.ports"),
        ],
    );
}
