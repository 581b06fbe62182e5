//! Follows symbolic links within a revision, as the file system would have in a checkout of it.

use rustc_hash::FxHashMap;

use crate::model::path::{self, RepoPath};

/// As on Linux.
const MAX_HOPS: usize = 40;

/// Where `link` leads, given the target of each link. `None` if it leaves the project or never ends.
pub fn follow(link: &str, targets: &FxHashMap<RepoPath, String>) -> Option<RepoPath> {
    let mut ahead: Vec<&str> = link.rsplit('/').collect();
    let (mut place, mut hops) = (String::new(), 0);
    while let Some(segment) = ahead.pop() {
        match segment {
            "" | "." => {}
            ".." if place.is_empty() => return None,
            ".." => place.truncate(path::parent(&place).len()),
            name => {
                let next = path::child(&place, name);
                match targets.get(next.as_str()) {
                    None => place = next,
                    Some(target) if target.starts_with('/') || hops == MAX_HOPS => return None,
                    Some(target) => {
                        hops += 1;
                        ahead.extend(target.rsplit('/'));
                    }
                }
            }
        }
    }
    Some(RepoPath::new(&place))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn follows_chains_and_stops_at_loops_and_exits() {
        let links = [("a", "x/y"), ("b", "a/../z"), ("loop", "loop"), ("x/out", "../.."), ("root", "/etc")];
        let targets = links.map(|(link, target)| (RepoPath::new(link), target.to_owned())).into_iter().collect();
        assert_eq!(follow("b", &targets).as_deref(), Some("x/z"));
        assert_eq!(["loop", "x/out", "root"].map(|link| follow(link, &targets)), [None, None, None]);
    }
}
