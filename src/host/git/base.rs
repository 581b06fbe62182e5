//! Chooses the commit to compare with.

use anyhow::{Context, Result, bail, ensure};

use crate::host::git::Git;

/// GitLab names a commit, and does not fetch the target branch. The first is set only where HEAD is a trial merge.
const TARGET_COMMIT_VARIABLES: [&str; 2] = ["CI_MERGE_REQUEST_TARGET_BRANCH_SHA", "CI_MERGE_REQUEST_DIFF_BASE_SHA"];
/// GitHub, Bitbucket, Azure and Jenkins name the branch that a pull request goes to.
const TARGET_BRANCH_VARIABLES: [&str; 4] =
    ["GITHUB_BASE_REF", "BITBUCKET_PR_DESTINATION_BRANCH", "SYSTEM_PULLREQUEST_TARGETBRANCH", "CHANGE_TARGET"];
const USUAL_BRANCHES: [&str; 4] = ["main", "master", "trunk", "develop"];
const REMOTES: [&str; 2] = ["upstream", "origin"];
const DEEPEN: &str = "fetch the history, as with `git fetch --unshallow` or `fetch-depth: 0` in actions/checkout";

pub struct Base {
    pub commit: String,
    /// The revision or branch that led to it.
    pub name: String,
    /// `name` has moved on since, and `commit` is where HEAD left it.
    pub is_merge_base: bool,
}

impl Git {
    /// `revision` itself.
    pub fn exactly(&self, revision: &str) -> Result<Base> {
        ensure!(!revision.starts_with('-'), "`{revision}` is not a revision: none starts with `-`");
        match self.commit(revision)? {
            Some(commit) => Ok(Base { commit, name: revision.to_owned(), is_merge_base: false }),
            None if revision.contains("..") => {
                bail!("`{revision}` is a range; name one revision, which is compared with the work tree")
            }
            None if self.is_shallow()? => bail!("this clone is shallow, and has no revision `{revision}`; {DEEPEN}"),
            None if self.commit(&format!("refs/remotes/origin/{revision}"))?.is_some() => {
                bail!("there is no revision `{revision}`; did you mean `origin/{revision}`?")
            }
            None => bail!("there is no revision `{revision}`"),
        }
    }

    /// The last commit that HEAD shares with `revision`.
    pub fn fork_from(&self, revision: &str) -> Result<Base> {
        self.fork(revision, &[self.exactly(revision)?.commit])
    }

    /// What a pull request from here would be compared with.
    pub fn default_base(&self) -> Result<Base> {
        let head = self.commit("HEAD")?.context("there is no commit yet, so there is nothing to compare with")?;
        if let Some(commit) = first_set(&TARGET_COMMIT_VARIABLES) {
            return self.fork_from(&commit);
        }
        if let Some(target) = first_set(&TARGET_BRANCH_VARIABLES) {
            let target = target.strip_prefix("refs/heads/").unwrap_or(&target);
            let tips = self.tips(target)?;
            let shallow = if self.is_shallow()? { "is shallow, and " } else { "" };
            ensure!(!tips.is_empty(), "this clone {shallow}lacks `{target}`, the pull request's target; {DEEPEN}");
            // The local branch of that name may be the pull request itself, from a fork.
            return self.fork(target, &tips[..1]);
        }
        let current = self.link_target("HEAD", "refs/heads/")?;
        let head = Base { commit: head, name: "HEAD".to_owned(), is_merge_base: false };
        match self.default_branch()? {
            Some((branch, _)) if current.as_ref() == Some(&branch) => Ok(head),
            Some((branch, tips)) => self.fork(&branch, &tips),
            None if self.is_shallow()? => bail!("this clone is shallow, and lacks the default branch; {DEEPEN}"),
            None if current.is_some() && self.has_one_branch()? => Ok(head),
            // HEAD would give an empty review of a branch that is full of changes.
            None => bail!("cannot tell which branch is the default; name it, as in `archdoc diff origin/stable`"),
        }
    }

    /// The newest commit that the work tree shares with any of `tips`.
    fn fork(&self, name: &str, tips: &[String]) -> Result<Base> {
        // In the middle of a merge, the work tree holds both sides.
        let heads: Vec<String> = [self.commit("HEAD")?, self.commit("MERGE_HEAD")?].into_iter().flatten().collect();
        ensure!(!heads.is_empty(), "this branch has no commit yet; `--exact` compares with `{name}` itself");
        let merge_base = |first: &str, rest: &[String]| {
            self.line(&["merge-base", first].into_iter().chain(rest.iter().map(String::as_str)).collect::<Vec<_>>())
        };
        let shared = tips.iter().filter_map(|tip| merge_base(tip, &heads).transpose()).collect::<Result<Vec<_>>>()?;
        if shared.is_empty() && self.is_shallow()? {
            bail!(
                "this clone is shallow, and lacks the commit at which HEAD left `{name}`; {DEEPEN}, or compare with \
                 the revision itself: `archdoc diff --exact REV`"
            );
        }
        ensure!(!shared.is_empty(), "HEAD and `{name}` share no history; `--exact` compares them all the same");
        let commit = merge_base("--independent", &shared)?.context("git names no merge base")?;
        Ok(Base { is_merge_base: !tips.contains(&commit), commit, name: name.to_owned() })
    }

    /// Its name and its tips.
    fn default_branch(&self) -> Result<Option<(String, Vec<String>)>> {
        let of_remote = |remote| self.link_target(&format!("refs/remotes/{remote}/HEAD"), &remote_prefix(remote));
        let stated = REMOTES.into_iter().filter_map(|remote| of_remote(remote).transpose());
        for branch in stated.chain(USUAL_BRANCHES.map(|branch| Ok(branch.to_owned()))) {
            let branch = branch?;
            let tips = self.tips(&branch)?;
            if !tips.is_empty() {
                return Ok(Some((branch, tips)));
            }
        }
        Ok(None)
    }

    /// Where the remotes have `branch`, then where this clone has it. Any of them may lag behind.
    fn tips(&self, branch: &str) -> Result<Vec<String>> {
        let prefixes = REMOTES.map(remote_prefix).into_iter().chain(["refs/heads/".to_owned()]);
        prefixes.filter_map(|prefix| self.commit(&format!("{prefix}{branch}")).transpose()).collect()
    }

    /// In two steps, since a suffix would become part of a revision such as `:/fix`.
    fn commit(&self, revision: &str) -> Result<Option<String>> {
        let verify = |name: &str| self.line(&["rev-parse", "--verify", "--quiet", name]);
        let object = verify(revision)?.filter(|id| id.bytes().all(|byte| byte.is_ascii_hexdigit()));
        object.map_or(Ok(None), |id| verify(&format!("{id}^{{commit}}")))
    }

    /// The branch that a symbolic ref points to, without `prefix`.
    fn link_target(&self, link: &str, prefix: &str) -> Result<Option<String>> {
        let target = self.line(&["symbolic-ref", "--quiet", link])?;
        Ok(target.and_then(|target| target.strip_prefix(prefix).map(str::to_owned)))
    }

    fn has_one_branch(&self) -> Result<bool> {
        let branches = self.output(&["for-each-ref", "--count=2", "--format=x", "refs/heads", "refs/remotes"])?;
        Ok(branches.is_some_and(|branches| branches.trim_ascii() == b"x"))
    }

    fn is_shallow(&self) -> Result<bool> {
        Ok(self.line(&["rev-parse", "--is-shallow-repository"])?.is_some_and(|answer| answer == "true"))
    }
}

fn remote_prefix(remote: &str) -> String {
    format!("refs/remotes/{remote}/")
}

fn first_set(variables: &[&str]) -> Option<String> {
    variables.iter().find_map(|variable| std::env::var(variable).ok().filter(|value| !value.is_empty()))
}
