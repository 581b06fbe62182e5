//! A mistake in `archdoc.yaml` gets its line, its cause and exit status 2.

use crate::support::Repo;

#[test]
fn each_mistake_is_named_with_its_line() {
    let ring = "rings:\n  - name: domain\n    paths: src\n";
    let mistakes = [
        ("title: x\nringz: []\n".to_owned(), "archdoc.yaml:2: unknown key `ringz`; did you mean `rings`?"),
        (format!("{ring}    hold: x\n"), "archdoc.yaml:4: rings[0]: unknown key `hold`; did you mean `holds`?"),
        (format!("{ring}    may_import: [domian]\n"), ":4: there is no ring `domian`; did you mean `domain`?"),
        (format!("{ring}  - name: domain\n    paths: lib\n"), ":4: `domain` is already the name"),
        (format!("{ring}  - name: b\n    paths: ./src/\n"), ":5: `src` is listed twice"),
        ("rings:\n  - name: a\n".to_owned(), "missing key `paths`"),
        ("exclude:\n  - ../other\n".to_owned(), ":2: exclude[0]: `../other` is not a path from the project root"),
        ("exclude: ['src/{a']\n".to_owned(), "is not a valid glob"),
        ("exclude:\n  - *.go\n".to_owned(), "put quotes around"),
        ("rules:\n\t- name: a\n".to_owned(), "spaces, not tabs"),
        ("rules:\n  - name: a\n    in: src\n".to_owned(), ":2: rule `a`: it demands nothing"),
        ("rules:\n  - name: a\n    must_not_import:\n".to_owned(), "would check nothing"),
        ("rules:\n  - name: a\n    acyclic: file\n".to_owned(), "did you mean `files`?"),
        ("rules:\n  - name: a\n    must_not_import: db/db.go\n".to_owned(), ":3: Go imports packages"),
        ("rules:\n  - name: a\n    imported_only_by: src\n".to_owned(), "needs `in`"),
        ("rules:\n  - name: a\n    must_not_contain: 'a('\n".to_owned(), "not a valid regular expression"),
        ("rules:\n  - name: a\n    must_not_contain: \"\\bfetch\"\n".to_owned(), "use single quotes"),
        (
            "rules:\n  - {name: a, each: 'c/{v}.go', documented_in: a.md, as: x}\n".to_owned(),
            "uses none of the placeholders",
        ),
        (
            format!("{ring}exceptions:\n  - {{rule: domin, from: src, reason: x}}\n"),
            ":5: there is no ring or rule `domin`",
        ),
        (
            format!("{ring}exceptions:\n  - {{rule: domain, from: src, reason: x, until: 01/02/2030}}\n"),
            "as in 2027-06-30",
        ),
        ("pages:\n  docs/a.md: [ring]\n".to_owned(), "did you mean `rings`?"),
        ("pages:\n  ../a.md: rings\n".to_owned(), "outside the project"),
        ("pages:\n  a.md: rings\n  a.md: map\n".to_owned(), "listed twice"),
        ("exclude: a\ntitle: b\nexclude: c\n".to_owned(), ":3: duplicate key `exclude`"),
        ("---\ntitle: a\n---\ntitle: b\n".to_owned(), "archdoc.yaml:3:"),
        ("templates: nowhere\n".to_owned(), ":1: there is no folder `nowhere`"),
        (
            "title: a\n<<<<<<< ours\nexclude: a\n=======\nexclude: b\n>>>>>>> theirs\n".to_owned(),
            ":2: a merge conflict",
        ),
    ];
    for (config, message) in mistakes {
        Repo::new(&[("archdoc.yaml", &config), ("src/a.py", "")]).run(&["check"]).exits(2).says(message);
    }
}

#[test]
fn the_form_in_which_it_is_saved_changes_nothing() {
    let config = "# Café\nrings:\n  - {name: a, paths: a}\n  - {name: b, paths: b}\n";
    let utf16: Vec<u8> = format!("\u{feff}{config}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    let latin1: Vec<u8> = config.chars().map(|character| character as u8).collect();
    for bytes in [config.into(), format!("\u{feff}{}", config.replace('\n', "\r\n")).into_bytes(), utf16, latin1] {
        let repo = Repo::new(&[("a/x.py", "import b.y\n"), ("b/y.py", "")]);
        repo.write("archdoc.yaml", bytes);
        assert_eq!(repo.faults("rules"), ["ring-violation a/x.py:1"]);
    }
}

#[test]
fn a_key_without_a_value_allows_nothing() {
    let config =
        "rings:\n  - {name: a, paths: a}\n  - name: b\n    paths: b\n    may_import:\n    external:\nmap:\nadr:\n";
    let repo = Repo::new(&[("archdoc.yaml", config), ("a/x.py", ""), ("b/y.py", "import a.x\nimport os\n")]);
    assert_eq!(repo.faults("rules"), ["ring-violation b/y.py:1", "external-violation b/y.py:2"]);
}

#[test]
fn the_gate_needs_a_config() {
    Repo::new(&[("a.py", "")]).run(&["check"]).exits(2).says("archdoc init");
    Repo::new(&[("archdoc.yml", "")]).run(&["graph"]).exits(2).says("rename it to archdoc.yaml");
}

#[test]
fn the_schema_is_strict_and_describes_the_keys() {
    let schema = Repo::new(&[]).run(&["schema"]).exits(0).json();
    assert_eq!(schema["additionalProperties"], false);
    let rule = &schema["definitions"]["Rule"];
    assert_eq!(rule["required"], serde_json::json!(["name"]));
    assert!(rule["properties"]["in"]["description"].as_str().unwrap().contains("production code"));
}
