//! The graph and the verdict on it, which most commands need.

use anyhow::{Result, anyhow};

use crate::adr::Log;
use crate::commands::Project;
use crate::host::{clock, console};
use crate::lang;
use crate::model::baseline::{self, Baseline};
use crate::model::graph::Graph;
use crate::render::pages::Architecture;
use crate::render::templates::Templates;
use crate::rules::{self, Subject, Verdict};

pub struct Survey {
    pub graph: Graph,
    pub verdict: Verdict,
}

impl Survey {
    /// Reads the code and judges it under the project's own baseline.
    pub fn of(project: &Project) -> Result<Self> {
        Ok(Self::judge(project, project.graph(project.config.judges_tests()), &project.baseline()?))
    }

    pub fn judge(project: &Project, graph: Graph, baseline: &Baseline) -> Self {
        console::progress("Applying the rules");
        let Project { tree, config, .. } = project;
        let code = |file| lang::without_comments(tree, file);
        let (without_tests, today) = (lang::without_tests, clock::utc_day());
        let verdict =
            rules::judge(&Subject { tree, config, graph: &graph, baseline, code: &code, without_tests, today });
        Self { graph, verdict }
    }

    pub fn architecture<'a>(
        &'a self,
        project: &'a Project,
        log: &'a Log,
        templates: &'a Templates,
    ) -> Architecture<'a> {
        Architecture {
            tree: &project.tree,
            config: &project.config,
            graph: &self.graph,
            verdict: &self.verdict,
            log,
            templates,
        }
    }
}

impl Project {
    /// Empty if there is no baseline file.
    pub fn baseline(&self) -> Result<Baseline> {
        let Some(file) = self.tree.file(baseline::FILE_NAME) else {
            return Ok(Baseline::default());
        };
        let parsed = self.tree.with_text(file, Baseline::parse).flatten();
        parsed.map_err(|problem| anyhow!("{}:{}: {problem}", baseline::FILE_NAME, problem.line))
    }
}
