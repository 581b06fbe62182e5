//! A scratch project, and the binary run in it.
#![allow(dead_code)]

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use serde_json::Value;
use tempfile::TempDir;

pub struct Repo {
    directory: TempDir,
}

#[derive(Debug)]
pub struct Run {
    pub status: i32,
    pub stdout: String,
    pub stderr: String,
}

impl Repo {
    pub fn new(files: &[(&str, &str)]) -> Self {
        let repo = Self { directory: tempfile::Builder::new().prefix("archdoc").tempdir().unwrap() };
        for (path, text) in files {
            repo.write(path, text);
        }
        repo
    }

    /// A copy of one of this repository's folders.
    pub fn copy_of(folder: &str) -> Self {
        let repo = Self::new(&[]);
        for (path, bytes) in files_below(&checkout().join(folder)) {
            repo.write(&path, bytes);
        }
        repo
    }

    pub fn path(&self) -> &Path {
        self.directory.path()
    }

    pub fn write(&self, path: &str, content: impl AsRef<[u8]>) {
        let file = self.path().join(path);
        fs::create_dir_all(file.parent().unwrap()).unwrap();
        fs::write(file, content).unwrap();
    }

    pub fn read(&self, path: &str) -> String {
        fs::read_to_string(self.path().join(path)).unwrap_or_else(|error| panic!("{path}: {error}"))
    }

    #[track_caller]
    pub fn replace(&self, path: &str, old: &str, new: &str) {
        let text = self.read(path);
        assert!(text.contains(old), "{path} lacks {old:?}:\n{text}");
        self.write(path, text.replacen(old, new, 1));
    }

    pub fn remove(&self, path: &str) {
        fs::remove_file(self.path().join(path)).unwrap();
    }

    pub fn exists(&self, path: &str) -> bool {
        self.path().join(path).exists()
    }

    /// Every file with its bytes.
    pub fn snapshot(&self) -> BTreeMap<String, Vec<u8>> {
        files_below(self.path())
    }

    pub fn command(&self, arguments: &[&str]) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_archdoc"));
        command.args(arguments).current_dir(self.path());
        for variable in ["ADR_DATE", "VISUAL", "EDITOR", "CLICOLOR_FORCE", "NO_COLOR", "CI"] {
            command.env_remove(variable);
        }
        command
    }

    pub fn run(&self, arguments: &[&str]) -> Run {
        Run::of(&mut self.command(arguments))
    }

    /// Standard output of a run that must succeed.
    #[track_caller]
    pub fn ok(&self, arguments: &[&str]) -> String {
        self.run(arguments).exits(0).stdout
    }

    /// The findings of `check --only SECTIONS`.
    #[track_caller]
    pub fn findings(&self, sections: &str) -> Vec<Value> {
        let run = self.run(&["check", "--only", sections, "--format", "json"]);
        assert!(run.status < 2, "{run:?}");
        run.json()["findings"].as_array().unwrap().clone()
    }

    /// Those findings as `code path:line`.
    #[track_caller]
    pub fn faults(&self, sections: &str) -> Vec<String> {
        let text = |value: &Value| value.as_str().unwrap().to_owned();
        let fault =
            |finding: &Value| format!("{} {}:{}", text(&finding["code"]), text(&finding["path"]), finding["line"]);
        self.findings(sections).iter().map(fault).collect()
    }

    #[track_caller]
    pub fn git(&self, arguments: &[&str]) -> String {
        let mut git = Command::new("git");
        git.args([
            "-c",
            "user.name=archdoc tests",
            "-c",
            "user.email=tests@example.invalid",
            "-c",
            "commit.gpgsign=false",
        ]);
        for variable in ["GIT_DIR", "GIT_INDEX_FILE", "GIT_WORK_TREE"] {
            git.env_remove(variable);
        }
        Run::of(git.args(arguments).current_dir(self.path())).exits(0).stdout
    }

    /// Commits everything, in a repository that it starts if need be.
    pub fn commit(&self) {
        self.git(&["init", "-q", "-b", "main"]);
        self.git(&["add", "-A"]);
        self.git(&["commit", "-q", "--allow-empty", "-m", "Change"]);
    }
}

impl Run {
    pub fn of(command: &mut Command) -> Self {
        let output = command.output().unwrap();
        let text = |bytes: &[u8]| String::from_utf8_lossy(bytes).into_owned();
        Self { status: output.status.code().unwrap_or(-1), stdout: text(&output.stdout), stderr: text(&output.stderr) }
    }

    #[track_caller]
    pub fn exits(self, status: i32) -> Self {
        assert_eq!(self.status, status, "\n{}\n{}", self.stdout, self.stderr);
        self
    }

    /// Either stream holds `text`.
    #[track_caller]
    pub fn says(self, text: &str) -> Self {
        assert!(
            self.stdout.contains(text) || self.stderr.contains(text),
            "no {text:?} in\n{}\n{}",
            self.stdout,
            self.stderr
        );
        self
    }

    #[track_caller]
    pub fn json(&self) -> Value {
        serde_json::from_str(&self.stdout).unwrap_or_else(|error| panic!("{error}: {self:?}"))
    }
}

pub fn checkout() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR"))
}

/// Runs each project in `tests/cases/LANGUAGE`, and compares its edges with its `want` file.
pub fn assert_import_cases(language: &str) {
    let marker = regex::bytes::Regex::new(r"(?m)^-- (.+?) --\n").unwrap();
    let cases = files_below(&checkout().join("tests/cases").join(language));
    assert!(!cases.is_empty());
    for (name, archive) in cases {
        let repo = Repo::new(&[]);
        for (header, content) in marker.captures_iter(&archive).zip(marker.split(&archive).skip(1)) {
            repo.write(std::str::from_utf8(&header[1]).unwrap(), content);
        }
        let want = repo.read("want");
        let mut want: Vec<&str> = want.lines().collect();
        want.sort_unstable();
        assert_eq!(repo.ok(&["graph", "--format", "tsv"]).lines().collect::<Vec<_>>(), want, "{name}");
    }
}

fn files_below(folder: &Path) -> BTreeMap<String, Vec<u8>> {
    let entries = walkdir::WalkDir::new(folder).into_iter().filter_entry(|entry| entry.file_name() != ".git");
    let files =
        entries.map(Result::unwrap).filter(|entry| entry.file_type().is_file()).map(walkdir::DirEntry::into_path);
    let name = |file: &PathBuf| file.strip_prefix(folder).unwrap().to_string_lossy().replace('\\', "/");
    files.map(|file| (name(&file), fs::read(&file).unwrap())).collect()
}
