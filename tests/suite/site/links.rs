//! A link check over built sites.

use std::collections::{BTreeMap, BTreeSet};

use archdoc::model::path;
use percent_encoding::percent_decode_str;
use regex::Regex;

use crate::support::{Repo, checkout};

/// Each link, image, script or anchor of the site in `folder` that leads nowhere, and each load from another host.
pub fn dead(repo: &Repo, folder: &str) -> Vec<String> {
    let snapshot = repo.snapshot();
    let inside =
        snapshot.iter().filter_map(|(file, bytes)| Some((path::below(file, folder)?, String::from_utf8_lossy(bytes))));
    let files: BTreeMap<&str, _> = inside.collect();
    let link = Regex::new(r#"<(\w+)[^<>]*? (?:xlink:)?(?:href|src)="([^"]*)""#).unwrap();
    let mut dead = BTreeSet::new();
    for (page, html) in files.iter().filter(|(file, _)| file.ends_with(".html")) {
        for (_, [tag, url]) in link.captures_iter(html).map(|found| found.extract()) {
            let (file, anchor) = url.split_once('#').unwrap_or((url, ""));
            let anchor = percent_decode_str(anchor).decode_utf8_lossy();
            let target = path::join(path::parent(page), &percent_decode_str(file).decode_utf8_lossy());
            let content =
                if file.is_empty() { Some(html) } else { target.and_then(|target| files.get(target.as_str())) };
            let is_alive = match url.contains(':') {
                true => tag == "a" || url.starts_with("data:"),
                false => {
                    content.is_some_and(|content| anchor.is_empty() || content.contains(&format!("id=\"{anchor}\"")))
                }
            };
            dead.extend((!is_alive).then(|| format!("{page}: {url}")));
        }
    }
    dead.into_iter().collect()
}

#[test]
fn the_check_sees_a_dead_link_a_dead_anchor_and_an_outside_load() {
    let page = r##"<a href="b.html#x"><a href="#y"><a href="c.html"><img src="https://example.org/a.png"><a href="https://example.org">"##;
    let repo = Repo::new(&[("out/a.html", page), ("out/b.html", "<p id=\"x\">")]);
    assert_eq!(dead(&repo, "out"), ["a.html: #y", "a.html: c.html", "a.html: https://example.org/a.png"]);
}

#[test]
fn the_sites_of_archdoc_and_of_the_examples_have_no_dead_link() {
    let examples = checkout().join("examples").read_dir().unwrap().map(|entry| entry.unwrap().path());
    let projects: Vec<_> =
        examples.chain([checkout().to_owned()]).filter(|folder| folder.join("archdoc.yaml").exists()).collect();
    assert!(!projects.is_empty());
    for project in projects {
        let out = Repo::new(&[]);
        let run = out.run(&["-C", project.to_str().unwrap(), "site", "--out", out.path().to_str().unwrap()]).exits(0);
        assert!(!run.stderr.contains("shown as its source"), "{project:?}: {}", run.stderr);
        assert_eq!(dead(&out, ""), [""; 0], "{project:?}");
    }
}
