//! A status that has a date, a remark or earlier steps gains a step, and loses none.

use super::{column, new_adr};
use crate::support::{Repo, Run};

/// Each header as it is once deprecated, with what it gains between `«` and `»`.
const HISTORIES: [&str; 25] = [
    "## Status\n\n- 2020-01-01 Proposed\n- 2020-02-01 Accepted«\n- 2025-06-07 Deprecated»",
    "## Status\n\n«* 2025-06-07: Deprecated\n»* 2020-02-01: Accepted by the board\n* 2020-01-01: Proposed",
    "## Status\n\n1. Proposed (1 Jan 2020)\n2. Accepted (1 Feb 2020)\n   with thanks«\n3. Deprecated (7 Jun 2025)»",
    "## Status\n\n- 1 January 2020 - Proposed\n- 1 February 2020 - Accepted unanimously«\n- 7 June 2025 - Deprecated»",
    "## Status\n\n- **Proposed**: 13/01/2020\n- **Accepted**: 01/02/2020«\n- **Deprecated**: 07/06/2025»",
    "## Status\n\nProposed on 2020-01-01  \nAccepted on 2020-02-01«  \nDeprecated on 2025-06-07»",
    "## Status\n\n«Deprecated 2025-06-07\n\n»Accepted 2020-02-01\n\nProposed 2020-01-01",
    "## Status\n\nProposed on 2020-01-01«\n\nDeprecated on 2025-06-07»",
    "## Status\n\nAccepted by the board on 01.02.2020«\n\nDeprecated (07.06.2025)»\n\nIt was close.",
    "## Status\n\nAccepted by the board«\n\nDeprecated»",
    "## Status\n\n- Proposed\n- Accepted«\n- Deprecated»",
    "## Status\n\n- [x] Accepted 2020-02-01«\n- [x] Deprecated 2025-06-07»",
    "**Status:**\nAccepted 2020-02-01«\nDeprecated 2025-06-07»",
    "| Date | Status | By |\n|-|-|-|\n| 2020-01-01 | Proposed | A |\n| 2020-02-01 | Accepted | B |«\n| 2025-06-07 | Deprecated |  |»",
    "## Status\n\n|Status|Date|\n|-|-|\n«|Deprecated|2025-06-07|\n»|Accepted|2020-02-01|\n|Proposed|2020-01-01|",
    "## Status\n\n| When | What | Who |\n|-|-|-|\n| 2020-02-01 | Accepted | B |«\n| 2025-06-07 | Deprecated |  |»",
    "| Date | Status |\n|-|-|\n| 2020-02-01 | Accepted |«\n| 2025-06-07 | Deprecated |»",
    "Status: «Deprecated (2025-06-07); previously »Accepted (2020-02-01, by the board)",
    "Status: «2025-06-07 Deprecated; previously »2020-02-01 Accepted",
    "- Status: «deprecated; previously »accepted by [the board](https://example.org)",
    "|K|V|\n|-|-|\n|Status|«Deprecated on 2025-06-07; previously »Accepted on 2020-02-01|",
    "Status: Proposed (2020-01-01) → Accepted (2020-02-01)« → Deprecated (2025-06-07)»",
    "Status: Proposed -> Accepted« -> Deprecated»",
    "---\nstatus: \"«deprecated (2025-06-07); previously »accepted (2020-02-01)\"\n---",
    "---\nstatus:\n  - 2020-01-01 proposed\n  - 2020-02-01 accepted«\n  - 2025-06-07 deprecated»\ntags: []\n---",
];

fn record(header: &str) -> String {
    let title = if header.starts_with("---") { "" } else { "# A\n\n" };
    format!("{title}{header}\n\n## Context\n\nWhy.\n")
}

fn before(marked: &str) -> String {
    marked.split(['«', '»']).step_by(2).collect()
}

fn set(repo: &Repo, status: &str, day: &str) -> String {
    Run::of(repo.command(&["adr", "status", "1", status]).env("ADR_DATE", day)).exits(0);
    repo.read("adr/0001-a.md")
}

#[test]
fn a_history_gains_a_step_in_its_own_form_and_order() {
    for (header, ending) in HISTORIES.into_iter().flat_map(|header| [(header, "\n"), (header, "\r\n")]) {
        let marked = record(header).replace('\n', ending);
        let repo = Repo::new(&[("adr/0001-a.md", &before(&marked))]);
        let date = column(&repo, "date");
        assert_eq!(set(&repo, "deprecated", "2025-06-07"), marked.replace(['«', '»'], ""));
        assert_eq!(column(&repo, "date"), date, "{header}");
    }
}

#[test]
fn superseding_loses_no_step() {
    for header in HISTORIES {
        let marked = record(header);
        let repo = Repo::new(&[("adr/0001-a.md", &before(&marked))]);
        let new = repo.read(&new_adr(&repo, &["-s", "1", "B"]));
        assert!(!new.contains("2020") && new.to_lowercase().matches("accepted").count() == 1, "{header}\n{new}");
        assert_eq!(column(&repo, "date")[1], "2025-06-07", "{new}");
        let (old, parts) = (repo.read("adr/0001-a.md"), marked.split(['«', '»']).collect::<Vec<_>>());
        assert!(old.starts_with(parts[0]) && old.ends_with(parts[2]) && old.contains("(0002-b.md)"), "{old}");
        assert_eq!(column(&repo, "status"), ["superseded", "accepted"], "{old}");
        assert_eq!(column(&repo, "superseded_by")[0], r#"["adr/0002-b.md"]"#, "{old}");
    }
}

#[test]
fn the_latest_step_counts_even_if_it_goes_back() {
    let repo = Repo::new(&[("adr/0001-a.md", &record("## Status\n\n- 2020-01-01 Rejected"))]);
    set(&repo, "proposed", "2021-01-01");
    let steps = "## Status\n\n- 2020-01-01 Rejected\n- 2021-01-01 Proposed\n- 2021-01-01 Accepted";
    assert_eq!(set(&repo, "accepted", "2021-01-01"), record(steps));
    assert_eq!(column(&repo, "status"), ["accepted"]);
}

#[test]
fn a_history_beside_the_status_gains_the_step_too() {
    let table = "| Date | Status |\n|-|-|\n| 2020-01-01 | Proposed |\n| 2020-02-01 | Accepted |";
    let repo = Repo::new(&[("adr/0001-a.md", &record(&format!("Status: Accepted\n\n## History\n\n{table}")))]);
    let wanted = format!("Status: Deprecated\n\n## History\n\n{table}\n| 2025-06-07 | Deprecated |");
    assert_eq!(set(&repo, "deprecated", "2025-06-07"), record(&wanted));
}

#[test]
fn a_table_with_one_row_for_the_record_is_no_history() {
    let table = |status: &str| record(&format!("| Status | Date |\n|-|-|\n| {status} | 2020-01-01 |"));
    let repo = Repo::new(&[("adr/0001-a.md", &table("Proposed"))]);
    assert_eq!(set(&repo, "accepted", "2025-06-07"), table("Accepted"));
}

#[test]
fn a_remark_on_an_earlier_status_names_no_successor() {
    let repo = Repo::new(&[("adr/0001-a.md", &record("Status: Accepted by 2 owners")), ("adr/0002-b.md", "# B\n")]);
    assert_eq!(set(&repo, "superseded", "2025-06-07"), record("Status: Superseded; previously Accepted by 2 owners"));
    assert_eq!(column(&repo, "superseded_by")[0], "[]");
}

#[test]
fn another_language_gains_no_english_word() {
    let repo = Repo::new(&[("adr/0001-a.md", &record("Status: Akzeptiert am 01.02.2020"))]);
    let wanted = record("Status: Abgelehnt am 07.06.2025 ← Akzeptiert am 01.02.2020");
    assert_eq!(set(&repo, "rejected", "2025-06-07"), wanted);
}

#[test]
fn the_first_step_dates_the_record() {
    let repo = Repo::new(&[("adr/0001-a.md", &record("## Status\n\n- 2020-01-01 Proposed\n- 2020-02-01 Accepted"))]);
    assert_eq!(column(&repo, "date"), ["2020-01-01"]);
}
