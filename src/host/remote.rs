//! Where the repository was cloned from, read from git's config so that no program has to run.

use std::fs;

use crate::host::root::Root;
use crate::host::tracked::git_directory;

/// The address of `origin`, or else of the first remote, as it is written. It may hold credentials.
pub fn address(root: &Root) -> Option<String> {
    let top = root.directory().ancestors().find(|folder| folder.join(".git").exists())?;
    let own = git_directory(top);
    // A linked work tree shares the config of the main one.
    let common = own.join(fs::read_to_string(own.join("commondir")).unwrap_or_default().trim());
    let config = fs::read(common.join("config")).ok()?;
    let config = String::from_utf8_lossy(&config);
    let (mut remote, mut found) = (None, Vec::new());
    for line in config.lines().map(str::trim) {
        if line.starts_with('[') {
            remote = line.strip_prefix("[remote \"").and_then(|rest| rest.split('"').next());
        } else if let (Some(remote), Some((key, value))) = (remote, line.split_once('='))
            && key.trim().eq_ignore_ascii_case("url")
        {
            found.push((remote, value.split_whitespace().next().unwrap_or_default().trim_matches('"')));
        }
    }
    found.into_iter().min_by_key(|(remote, _)| *remote != "origin").map(|(_, address)| address.to_owned())
}
