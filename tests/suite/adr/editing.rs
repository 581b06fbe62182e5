//! `-s`, `-l`, `adr status` and `adr link`.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::{column, listed, new_adr, nygard};
use crate::support::{Repo, Run};

/// A header, the same once record 2 supersedes it, and the same once it amends record 2.
const DIALECTS: [[&str; 3]; 11] = [
    [
        "# 1. A\n\n## Status\n\n✅ Accepted\n",
        "# 1. A\n\n## Status\n\nSuperseded by [2. B](0002-b.md)\n",
        "# 1. A\n\n## Status\n\n✅ Accepted\n\nAmends [2. B](0002-b.md)\n",
    ],
    [
        "# A\n\n## Status\n\n- Accepted on 2024-01-31\n",
        "# A\n\n## Status\n\n- Accepted on 2024-01-31\n- Superseded by [2. B](0002-b.md) on 2025-06-07\n",
        "# A\n\n## Status\n\n- Accepted on 2024-01-31\n- Amends [2. B](0002-b.md)\n",
    ],
    [
        "# A\n\n## Status\n\nAccepted, in v6\n",
        "# A\n\n## Status\n\nAccepted, in v6\n\nSuperseded by [2. B](0002-b.md)\n",
        "# A\n\n## Status\n\nAccepted, in v6\n\nAmends [2. B](0002-b.md)\n",
    ],
    [
        "---\nstatus: \"accepted\" # c\n---\n# A\n",
        "---\nstatus: \"superseded by [ADR-0002](0002-b.md)\" # c\n---\n# A\n",
        "---\nstatus: \"accepted\" # c\n---\n# A\n\nAmends [ADR-0002](0002-b.md)\n",
    ],
    [
        "# A\n\n* Status: accepted <!-- c -->\n* By: us\n",
        "# A\n\n* Status: superseded by [ADR-0002](0002-b.md) <!-- c -->\n* By: us\n",
        "# A\n\n* Status: accepted <!-- c -->\n* By: us\n* Amends: [ADR-0002](0002-b.md)\n",
    ],
    [
        "# A\n\n**Status:** ACCEPTED | **By:** us\n",
        "# A\n\n**Status:** SUPERSEDED BY [ADR-0002](0002-b.md) | **By:** us\n",
        "# A\n\n**Status:** ACCEPTED | **By:** us\n\n**Amends:** [ADR-0002](0002-b.md)\n",
    ],
    [
        "# A\n\n|K|V|\n|-|-|\n|Status|Approved|\n",
        "# A\n\n|K|V|\n|-|-|\n|Status|Superseded by [ADR-0002](0002-b.md)|\n",
        "# A\n\n|K|V|\n|-|-|\n|Status|Approved|\n|Amends|[ADR-0002](0002-b.md)|\n",
    ],
    [
        "# A\n\n## État\n\nAdopté\n",
        "# A\n\n## État\n\nRemplacé par [2. B](0002-b.md)\n",
        "# A\n\n## État\n\nAdopté\n\nAmends [2. B](0002-b.md)\n",
    ],
    [
        "# A\n\n- status: `accepted`\n- superseded by: -\n",
        "# A\n\n- status: `superseded`\n- superseded by: [ADR-0002](0002-b.md)\n",
        "# A\n\n- status: `accepted`\n- superseded by: -\n- Amends: [ADR-0002](0002-b.md)\n",
    ],
    [
        "# A\n\n## Status\n\n- [x] Accepted\n- [ ] Superseded\n",
        "# A\n\n## Status\n\n- [ ] Accepted\n- [x] Superseded by [2. B](0002-b.md)\n",
        "# A\n\n## Status\n\n- [x] Accepted\n- [ ] Superseded\n\nAmends [2. B](0002-b.md)\n",
    ],
    ["# A\n", "# A\n\nStatus: Superseded by [ADR-0002](0002-b.md)\n", "# A\n\nAmends [ADR-0002](0002-b.md)\n"],
];

/// Lines that an edit might mistake for its own.
const BODY_LINES: [&str; 9] = [
    "",
    "Accepted",
    "### Status",
    "```\nStatus: accepted\n## Status\n```",
    "trailing  ",
    "\tcafé 日本語 ✅",
    "| a | b |",
    "<!-- c -->",
    "* [x](#y)",
];

proptest! {
    #![proptest_config(ProptestConfig { cases: 32, rng_seed: RngSeed::Fixed(5), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn an_edit_keeps_every_other_byte(
        dialect in prop::sample::select(&DIALECTS[..10]),
        body in prop::collection::vec(prop::sample::select(&BODY_LINES[..]), 0..12),
        body_endings in prop::collection::vec(prop::sample::select(&["\n", "\r\n"][..]), 12),
        bom in prop::sample::select(&["", "\u{feff}"][..]),
        ending in prop::sample::select(&["\n", "\r\n"][..]),
        supersedes: bool,
    ) {
        let body: String = body.iter().zip(body_endings).flat_map(|(line, ending)| [ending, line]).collect();
        let saved = |header: &str| format!("{bom}{}{body}", format!("{header}\n## Context\n").replace('\n', ending));
        prop_assert_eq!(edited(&saved(dialect[0]), supersedes), saved(dialect[if supersedes { 1 } else { 2 }]));
    }
}

fn edited(text: &str, supersedes: bool) -> String {
    let repo = Repo::new(&[("adr/0001-a.md", text), ("adr/0002-b.md", "# B\n\nStatus: Accepted\n")]);
    let [link, reverse] = if supersedes { ["Superseded by", "Supersedes"] } else { ["Amends", "Amended by"] };
    Run::of(repo.command(&["adr", "link", "1", link, "2", reverse]).env("ADR_DATE", "2025-06-07")).exits(0);
    let once = repo.snapshot();
    repo.run(&["adr", "link", "1", link, "2", reverse]).exits(0).says("Nothing to change");
    assert_eq!(repo.snapshot(), once);
    repo.read("adr/0001-a.md")
}

#[test]
fn each_dialect_is_edited_in_its_own_way() {
    for [before, superseded, linked] in DIALECTS {
        assert_eq!(edited(before, true), superseded);
        assert_eq!(edited(before.trim_end(), false), linked.trim_end());
    }
}

#[test]
fn superseding_links_both_ways_in_every_dialect() {
    for [header, ..] in DIALECTS {
        let repo = Repo::new(&[("archdoc.yaml", ""), ("adr/0001-a.md", &format!("{header}\n## Context\n\nWhy.\n"))]);
        let new = new_adr(&repo, &["-s", "1", "B"]);
        assert_eq!(column(&repo, "status"), ["superseded", "accepted"], "{}", repo.read(&new));
        assert_eq!(listed(&repo)[1]["supersedes"][0], "adr/0001-a.md", "{}", repo.read(&new));
        repo.replace(&new, "{Say", "Say");
        assert_eq!(repo.faults("adr"), [""; 0], "{header}");
    }
}

#[test]
fn a_proposal_supersedes_only_once_it_is_accepted() {
    let old = nygard("1. A", "Accepted");
    let repo = Repo::new(&[("adr/0001-a.md", &old)]);
    new_adr(&repo, &["-s", "1", "--status", "proposed", "B"]);
    assert_eq!(repo.read("adr/0001-a.md"), old);
    assert!(repo.read("adr/README.md").contains("Proposed; would supersede [ADR 1](0001-a.md)"));
    assert_eq!(repo.ok(&["adr", "status", "ADR-0002", "accepted"]), "adr/0001-a.md\nadr/0002-b.md\nadr/README.md\n");
    assert_eq!(repo.read("adr/0001-a.md"), nygard("1. A", "Superseded by [2. B](0002-b.md)"));

    let before = repo.snapshot();
    repo.run(&["adr", "status", "1", "accepted"]).exits(2).says("ADR 1 is superseded by ADR 2");
    repo.run(&["adr", "status", "2", "rejected"]).exits(2).says("ADR 2 has superseded ADR 1");
    repo.run(&["adr", "link", "1", "Supersedes", "2", "Superseded by"]).exits(2).says("which supersedes it");
    assert_eq!(repo.snapshot(), before);
}

#[test]
fn a_second_successor_joins_the_first() {
    let repo = Repo::new(&[("adr/0001-a.md", &nygard("1. A", "Accepted"))]);
    new_adr(&repo, &["-s", "1", "B"]);
    let third = new_adr(&repo, &["-s", "1", "-l", "2:Goes with:Goes with", "C"]);
    assert_eq!(
        repo.read("adr/0001-a.md"),
        nygard("1. A", "Superseded by [2. B](0002-b.md)\n\nSuperseded by [3. C](0003-c.md)")
    );
    assert!(
        repo.read(&third)
            .contains("Accepted\n\nSupersedes [1. A](0001-a.md)\n\nGoes with [2. B](0002-b.md)\n\n## Context")
    );
}

#[test]
fn a_status_is_spelled_as_the_log_spells_it() {
    let repo = Repo::new(&[
        ("adr/0001-a.md", &nygard("A", ":tada: Approved")),
        ("adr/0002-b.md", &nygard("B", "🤔 Proposed")),
        ("adr/0003-c.md", &nygard("C", "Dormant")),
    ]);
    for (typed, written) in [
        ("accepted", ":tada: Approved"),
        ("implemented", "Implemented"),
        ("dormant", "Dormant"),
        ("rejected", "Rejected"),
    ] {
        repo.ok(&["adr", "status", "2", typed]);
        assert_eq!(repo.read("adr/0002-b.md"), nygard("B", written));
    }
    repo.run(&["adr", "status", "2", "acepted"]).exits(2).says("did you mean `accepted`?");
}

#[test]
fn a_sentence_in_the_place_of_a_status_is_kept() {
    let sentence = "We are still talking with legal.";
    let repo = Repo::new(&[
        ("adr/0001-a.md", &nygard("A", sentence)),
        ("adr/0002-b.md", &format!("# B\n\nStatus: {sentence}\n")),
    ]);
    repo.ok(&["adr", "status", "1", "accepted"]);
    repo.ok(&["adr", "status", "2", "accepted"]);
    assert_eq!(repo.read("adr/0001-a.md"), nygard("A", &format!("Accepted\n\n{sentence}")));
    assert_eq!(repo.read("adr/0002-b.md"), format!("# B\n\nStatus: Accepted ({sentence})\n"));
}

#[test]
fn a_status_that_is_stated_twice_changes_twice() {
    let twice = |first: &str, second: &str| format!("---\nstatus: {first}\n---\n{}", nygard("A", second));
    let repo = Repo::new(&[("adr/0001-a.md", &twice("proposed", "Proposed"))]);
    repo.ok(&["adr", "status", "1", "rejected"]);
    assert_eq!(repo.read("adr/0001-a.md"), twice("rejected", "Rejected"));
    repo.write("adr/0001-a.md", twice("proposed", "Accepted"));
    repo.run(&["adr", "list"]).says("0001-a.md:8: the status is taken to be proposed, but here it is accepted");
}
