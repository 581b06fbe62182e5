//! Finding the log, and reading its records.

use super::{column, listed, nygard};
use crate::support::Repo;

/// Reads each text as a record of one log, and compares a field.
#[track_caller]
fn assert_read(field: &str, cases: &[(impl AsRef<str>, &str)]) {
    let repo = Repo::new(&[]);
    for (number, (text, _)) in (1..).zip(cases) {
        repo.write(&format!("adr/{number:04}-x.md"), text.as_ref());
    }
    let read = column(&repo, field);
    assert_eq!(read.len(), cases.len());
    for (read, (text, wanted)) in read.iter().zip(cases) {
        assert_eq!(read, wanted, "{:?}", text.as_ref());
    }
}

const FORMS: [&str; 17] = [
    "# T\n\nDate: 2024-01-31\n\n## Status\n\n✅ Accepted\n\n## Context\n",
    "---\nstatus: \"accepted\" # or not\ndate: '2024-01-31'\n---\n# T\n",
    "+++\nstatus = \"accepted\"\ndate = 2024-01-31\n+++\n# T\n",
    "status: accepted\ndate: 2024-01-31\n---\n\n# T\n",
    "# T\n\n---\nstatus: accepted\ndate: 2024-01-31\n---\n\n## Context\n",
    "# T\n\n* **Status**: Approved\n* **Date**: 31.01.2024\n",
    "# T\n\n**Status:** Accepted | **Review:** 2025-01-31 | **Date:** Jan 31st, 2024\n",
    "# T\n\n**Status** Accepted<br>**Date** 31-January-2024\n",
    "# T\n\n| Field | Value |\n|-|-|\n| Date | 2024/1/31 |\n| Status | Implemented |\n",
    "# T\n\n| Status | Date |\n|-|-|\n| Accepted | 2024-01-31 |\n",
    "# T\n\n<table>\n<tr><td>Status</td><td>Accepted</td></tr>\n<tr><td>Date</td><td>2024-01-31</td></tr>\n</table>\n",
    "# T\n\n## Status: Accepted\n\nDate 2024-01-31\n",
    "# T\n\n## Context\n\nWhy.\n\n## Status\n\nAccepted by the TSC on 1/31/24\n",
    "# T\n\n## Changelog\n\n- 2024-03-01: Revised\n- 2024-01-31: Drafted\n\n## Status\n\n> Proposed or not.\n\n*Accepted*\n",
    "# T\n\n_31 janvier 2024_\n\n## État\n\nAcceptée\n",
    "# T\n\n- Estado: aceptado\n- Fecha: 31 de enero de 2024\n",
    "# T\n\n- ステータス：承認済み\n- 日付：2024年1月31日\n",
];

#[test]
fn every_form_reads_the_same_however_it_is_saved() {
    let savings: [fn(&str) -> String; 7] = [
        str::to_owned,
        |text| format!("\u{feff}{text}"),
        |text| text.replace('\n', "\r\n"),
        |text| format!("\n\n{}", text.trim_end()),
        |text| text.replace('\n', " \n").replace(": ", " :\u{a0} "),
        |text| text.to_uppercase(),
        |text| text.replace('É', "E\u{301}").replace('é', "e"),
    ];
    let texts: Vec<String> = FORMS.iter().flat_map(|form| savings.map(|save| save(form))).collect();
    for (field, wanted) in [("status", "accepted"), ("date", "2024-01-31"), ("title", "T")] {
        assert_read(field, &texts.iter().map(|text| (text, wanted)).collect::<Vec<_>>());
    }
}

#[test]
fn the_status_is_what_the_words_mean() {
    let cases = [
        ("Superceded by [9. Accepted inputs](0009-x.md)", "superseded"),
        ("Accepted\n\nSuperseded by [9](0009-x.md)", "superseded"),
        ("Accepted, superseded by ADR-9", "superseded"),
        ("Accepted\n\nSupersedes [9. Rejected mail](0009-x.md)", "accepted"),
        ("Accepted\n\nRejected options are listed below.", "accepted"),
        ("Proposed on 2024-01-01\n\nAccepted on 2024-02-01", "accepted"),
        ("~~Accepted~~ Deprecated", "deprecated"),
        ("Proposed → Declined", "rejected"),
        ("- [ ] Proposed\n- [x] Accepted\n- [ ] Rejected", "accepted"),
        ("Proposed | **Accepted** | Rejected", "accepted"),
        ("Proposed | Accepted | Rejected", "none"),
        ("{to be filled in}", "none"),
        ("Not yet accepted", "other"),
        ("Partly superseded", "other"),
        ("Deprecated (part 1 is implemented)", "deprecated"),
        ("Refinement completed", "other"),
        ("Amended by [9. Accepted inputs](0009-x.md)", "other"),
    ];
    assert_read("status", &cases.map(|(status, wanted)| (nygard("T", status), wanted)));
}

#[test]
fn a_status_of_something_else_is_not_the_records() {
    let cases = [
        "# T\n\n```yaml\nstatus: accepted\n```\n",
        "# T\n\n<!-- Status: accepted -->\n",
        "---\n# status: accepted\n---\n# T\n",
        "# T\n\n## Design\n\n### Status\n\nAccepted requests are queued.\n",
        "# T\n\n## Options\n\n### A\n\nStatus: rejected\n",
        "# T\n\n## Options\n\n| Option | Status |\n|-|-|\n| A | Rejected |\n",
    ];
    assert_read("status", &cases.map(|text| (text, "none")));
}

#[test]
fn a_title_loses_its_number_and_nothing_else() {
    let cases = [
        ("# 1. Use `Vec<T>`", "Use `Vec<T>`"),
        ("# ADR-0002 — *Go* & more", "Go & more"),
        ("# 12-factor apps", "12-factor apps"),
        ("# 2024: the plan", "2024: the plan"),
        ("# Architecture Decision Record: Use ADRs", "Use ADRs"),
        ("---\ntitle: \"6. A: b\"\n---\n## The problem\n", "A: b"),
        ("# Links\n\n## Status\n", "Links"),
        ("", "x"),
    ];
    assert_read("title", &cases);
}

#[test]
fn an_ambiguous_date_is_unknown_until_the_log_settles_it() {
    let repo = Repo::new(&[("adr/0001-a.md", "# A\n\nDate: 05/01/2022\n"), ("adr/0002-b.md", "# B\n\nDate: soon\n")]);
    assert_eq!(column(&repo, "date"), ["null", "null"]);
    repo.run(&["adr", "list"]).says("0001-a.md:3: the date is unknown: `05/01/2022` may have").says("`soon` is not");
    repo.write("adr/0002-b.md", "# B\n\nDate: 22/10/2024\n");
    assert_eq!(column(&repo, "date"), ["2022-01-05", "2024-10-22"]);
}

#[test]
fn an_empty_record_is_listed_and_named() {
    Repo::new(&[("adr/0001-a.md", "")]).run(&["adr", "list"]).says("1  none").says("0001-a.md:1: the file is empty");
}

#[test]
fn other_encodings_are_read_or_named() {
    let repo = Repo::new(&[("archdoc.yaml", "")]);
    let utf16: Vec<u8> = "\u{feff}# A\n\nStatus: accepted\n".encode_utf16().flat_map(u16::to_le_bytes).collect();
    repo.write("adr/0001-a.md", &utf16);
    repo.write("adr/0002-b.md", b"# B\n\n## \xc9tat\n\nAccept\xe9\n");
    repo.write("adr/0003-c.md", &utf16[2..]);
    repo.write("adr/0004-d.md", "# D\n\n<<<<<<< ours\nStatus: accepted\n=======\nStatus: rejected\n>>>>>>> theirs\n");
    assert_eq!(column(&repo, "status"), ["accepted", "none", "none", "none"]);
    let wanted = ["adr-unreadable adr/0003-c.md:1", "adr-unreadable adr/0004-d.md:3", "adr-encoding adr/0002-b.md:3"];
    let faults = repo.faults("adr");
    assert!(faults.len() == 3 && wanted.iter().all(|fault| faults.contains(&fault.to_string())), "{faults:?}");
    repo.run(&["adr", "status", "1", "rejected"]).exits(2).says("not UTF-8");
}

#[test]
fn only_records_are_listed() {
    let records = [
        "0001-a.md",
        "0002-b/README.md",
        "01-security/0003-mail-templates.md",
        "adr-004.MD",
        "2024-01-31-c/index.md",
        "unnumbered.md",
    ];
    let others = [
        "README.md",
        "0000-template.md",
        "templates/0005-x.md",
        "0001-a.de.md",
        "0001-a-assets/notes.md",
        "0002-b/01-notes.md",
        "01-security/README.md",
        "guides/oauth-2.md",
    ];
    let repo = Repo::new(&[("adr/glossary.md", "# Glossary\n")]);
    for file in records.iter().chain(&others) {
        repo.write(&format!("adr/{file}"), nygard("T", "Accepted"));
    }
    assert_eq!(column(&repo, "file"), records.map(|file| format!("adr/{file}")));
    assert_eq!(column(&repo, "number"), ["1", "2", "3", "4", "null", "null"]);
}

#[test]
fn the_log_is_found_where_teams_keep_it() {
    let record = nygard("T", "Accepted");
    let found = |files: &[(&str, &str)]| {
        let repo = Repo::new(&[("tests/fixtures/adr/0001-sample.md", &record), ("src/adr/mod.rs", "")]);
        files.iter().for_each(|(file, text)| repo.write(file, text));
        column(&repo, "file").first().cloned()
    };
    assert_eq!(found(&[("docs/architecture/01-intro.md", "# Intro")]), None);
    for file in
        ["doc/adr/0001-a.md", "docs/Architecture/Decisions/1-a.md", "docs/architecture/adr-1.md", "decisions/a.md"]
    {
        assert_eq!(found(&[(file, &record)]).as_deref(), Some(file));
    }
    let log4brains = "project:\n  packages:\n    - name: p\n      adrFolder: ./p\n  adrFolder: ./why\n";
    for stated in [(".adr-dir", "why\r\n"), (".log4brains.yml", log4brains), ("archdoc.yaml", "adr: {dir: why}")] {
        assert_eq!(found(&[stated, ("adr/0001-a.md", &record), ("why/0001-b.md", &record)]).unwrap(), "why/0001-b.md");
    }
    assert_eq!(found(&[("0001-a.md", ""), ("0002-b.md", ""), ("0003-c.md", "")]).unwrap(), "0001-a.md");
    Repo::new(&[(".adr-dir", "../out")]).run(&["adr", "list"]).exits(2).says("not a folder inside the project");
}

#[test]
fn the_list_is_filtered_by_status_and_text() {
    let repo = Repo::new(&[
        ("adr/0001-a.md", &nygard("1. Café menu", "Approved")),
        ("adr/0002-b.md", &nygard("2. Cafe hours", "Draft")),
    ]);
    assert_eq!(repo.ok(&["adr", "list", "--status", "accepted,rejected"]), "1  accepted    2024-01-31  Café menu\n");
    assert_eq!(repo.ok(&["adr", "list", "CAFE"]).lines().count(), 2);
    assert_eq!(repo.ok(&["adr", "list", "café", "hours"]), "2  draft       2024-01-31  Cafe hours\n");
    assert_eq!(listed(&repo)[0]["status_text"], "Approved");
}

#[test]
fn a_log_in_a_folder_of_any_name_is_found() {
    let record = nygard("T", "Accepted");
    let found = |records: &[&str]| {
        let repo = Repo::new(&[("guide/01-start.md", "# Start\n"), ("guide/02-more.md", "# More\n")]);
        records.iter().for_each(|file| repo.write(file, &record));
        column(&repo, "file")
    };
    let logs: [&[&str]; 4] = [
        &["architectureDecisionRecords/0001UseJest.md"],
        &["docs/design-decisions/1-a.md"],
        &["docs/History/01-a.md", "docs/History/02-b.md"],
        &["log/architecture/001-a.md", "log/product/001-b.md", "log/product/002-c.md"],
    ];
    for records in logs {
        assert_eq!(found(records), records);
    }
    assert_eq!(found(&["docs/writing/01-a.md", "tests/data/01-a.md", "tests/data/02-b.md"]), [""; 0]);
    assert_eq!(found(&["old-adrs/0001-a.md", "src/doc/adr/0001-a.md"]), ["src/doc/adr/0001-a.md"]);
}

#[test]
fn a_record_may_be_the_index_of_a_folder_without_a_number() {
    let repo = Repo::new(&[
        ("decisions/README.md", &nygard("How to write one", "Accepted")),
        ("decisions/caching/index.md", &nygard("Caching", "Accepted")),
        ("decisions/java-17/README.md", &nygard("Java", "Proposed")),
        ("decisions/guides/README.md", "# Guides\n"),
        ("decisions/template/index.md", &nygard("Name", "Proposed")),
    ]);
    assert_eq!(column(&repo, "file"), ["decisions/caching/index.md", "decisions/java-17/README.md"]);
    assert_eq!(column(&repo, "number"), ["null", "null"]);
    assert!(super::new_adr(&repo, &["Queues"]).starts_with("decisions/queues/"));
}

#[test]
fn a_title_may_stand_below_the_heading_title() {
    let record = |title: &str| format!("# Title\n\n{title}\n\n## Context\n\nWhy.\n");
    let repo = Repo::new(&[("adr/0000Example.md", &record("Its name")), ("adr/0001Tests.md", &record("Test it"))]);
    assert_eq!(column(&repo, "title"), ["Test it"]);
}

#[test]
fn a_proposal_is_listed_before_it_has_a_number() {
    let repo = Repo::new(&[
        ("adr/0001-a.md", &nygard("A", "Accepted")),
        ("adr/proposed-adrs/b.md", "# B\n\n## Status: Proposed\n"),
    ]);
    repo.write("adr/0002-c.md", nygard("C", "Accepted"));
    repo.write("adr/guides/d.md", "# D\n\n## Status: Proposed\n");
    assert_eq!(column(&repo, "file"), ["adr/0001-a.md", "adr/0002-c.md", "adr/proposed-adrs/b.md"]);
}
