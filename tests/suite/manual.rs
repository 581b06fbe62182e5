//! The commands and configs that the README and the manual show.

use std::fs;

use archdoc::config::Config;
use archdoc::model::markdown;
use pulldown_cmark::{CodeBlockKind, Event, Tag, TagEnd};

use crate::support::{Repo, checkout};

/// Each code block in one of `languages`, with its page.
fn blocks(languages: &[&str]) -> Vec<(String, String)> {
    let manual = walkdir::WalkDir::new(checkout().join("docs"))
        .sort_by_file_name()
        .into_iter()
        .map(|entry| entry.unwrap().into_path());
    let mut blocks = Vec::new();
    for page in manual
        .filter(|page| page.extension().is_some_and(|extension| extension == "md"))
        .chain([checkout().join("README.md")])
    {
        let mut block = None;
        for (event, _) in markdown::events(&fs::read_to_string(&page).unwrap()) {
            match event {
                Event::Start(Tag::CodeBlock(CodeBlockKind::Fenced(language))) if languages.contains(&&*language) => {
                    block = Some(String::new())
                }
                Event::Text(text) => block.iter_mut().for_each(|block| block.push_str(&text)),
                Event::End(TagEnd::CodeBlock) => {
                    blocks.extend(block.take().map(|block| (page.display().to_string(), block)))
                }
                _ => {}
            }
        }
    }
    assert!(!blocks.is_empty());
    blocks
}

#[test]
fn every_config_loads() {
    let of_other_tools = ["- ", "repos:", "architecture:", "name:", "on:", "steps:", "jobs:", "permissions:", "---"];
    for (page, block) in blocks(&["yaml"]) {
        if !of_other_tools.iter().any(|start| block.starts_with(start)) {
            Config::parse(&block).unwrap_or_else(|error| panic!("{page}: {error}\n{block}"));
        }
    }
}

/// Each `console` block is a session in the TypeScript example. Where it shows output, that is the real output.
#[test]
#[cfg(all(unix, feature = "site"))]
fn every_session_runs() {
    let binaries = std::path::Path::new(env!("CARGO_BIN_EXE_archdoc")).parent().unwrap();
    let search_path = format!("{}:{}", binaries.display(), std::env::var("PATH").unwrap());
    for (page, block) in blocks(&["console"]) {
        let repo = Repo::copy_of("examples/ts-service");
        repo.commit();
        let (commands, shown): (Vec<&str>, Vec<&str>) = block.lines().partition(|line| line.starts_with("$ "));
        let mut printed = String::new();
        for command in commands {
            let mut shell = std::process::Command::new("sh");
            let run = crate::support::Run::of(
                shell
                    .args(["-c", &command[2..]])
                    .env("PATH", &search_path)
                    .env_remove("CLICOLOR_FORCE")
                    .current_dir(repo.path()),
            );
            assert!(run.status == 0 || (run.status == 1 && !shown.is_empty()), "{page}: {command}: {run:?}");
            printed.push_str(&run.stdout);
        }
        assert!(shown.is_empty() || printed.lines().eq(shown), "{page} should show:\n{printed}");
    }
}

#[test]
fn every_command_is_in_the_manual_and_has_an_example() {
    let (repo, manual) = (Repo::new(&[]), fs::read_to_string(checkout().join("docs/commands.md")).unwrap());
    let (man_page, completions) = (repo.ok(&["man"]).replace("\\-", "-"), repo.ok(&["completions", "zsh"]));
    let help = repo.ok(&["--help"]);
    let listed = help.split("Commands:\n").nth(1).unwrap().lines().take_while(|line| !line.is_empty());
    let commands = listed.filter(|line| !line.starts_with("   ")).filter_map(|line| line.split_whitespace().next());
    for command in commands.filter(|command| *command != "help") {
        assert!(manual.contains(&format!("`archdoc {command}`")), "{command}");
        assert!(repo.ok(&[command, "--help"]).contains("Example"), "{command}");
        assert!(man_page.contains(&format!(".SS archdoc {command}")) && completions.contains(command), "{command}");
    }
}
