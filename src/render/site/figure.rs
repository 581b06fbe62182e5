//! Mermaid as inline SVG, on one line.
//!
//! archdoc's own diagrams take their colours from the stylesheet, so they follow the theme. People's diagrams keep
//! their colours, and a dark theme inverts their lightness.

use std::fmt::Write;
use std::sync::LazyLock;
use std::time::Duration;

use anyhow::{Result, anyhow, ensure};
use merman::svg::SvgRenderOptions;
use merman::{MermaidEngine, OperationControl, Renderer, SourcePresentationConfig};
use regex::Regex;
use rustc_hash::FxBuildHasher;
use serde_json::json;

use crate::overview::Dependency;
use crate::render::diagram::{Arrow, Diagram};
use crate::render::publish::html;
use crate::render::site::Context;
use crate::render::site::marks::{self, Tone};

pub const CLASS: &str = "archdoc-figure";
/// Only a layout that has run away takes this long.
const PATIENCE: Duration = Duration::from_secs(20);
/// In pixels, with a little shrinking.
const PAGE_WIDTH: f64 = 960.0;
/// A wide diagram shrinks to fit the page, but only to this part of its size. Past that it scrolls.
const SMALLEST_SCALE: f64 = 0.6;

static OWN: LazyLock<Renderer> = LazyLock::new(|| {
    let flowchart =
        json!({"wrappingWidth": 260, "minNodeWidth": 40, "padding": 8, "nodeSpacing": 16, "rankSpacing": 40});
    renderer(
        json!({"theme": "default", "look": "classic", "themeVariables": {"fontSize": "15px"}, "flowchart": flowchart}),
    )
});
static PEOPLES: LazyLock<Renderer> =
    LazyLock::new(|| renderer(json!({"theme": "default", "look": "classic", "flowchart": {"wrappingWidth": 200}})));
static LOADS: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(
        r#"(?i)<[^>]*\s(?:src|srcset|poster|background)="|<(?:image|use)\b[^>]*href="[^\#]|url\([^)\#]*//|@import"#,
    )
    .unwrap()
});
static STYLE: LazyLock<Regex> = LazyLock::new(|| Regex::new(r#"<style>.*?</style>| data-points="[^"]*""#).unwrap());
static WIDTH: LazyLock<Regex> = LazyLock::new(|| Regex::new(r#"^<svg[^>]* viewBox="\S+ \S+ ([\d.]+)"#).unwrap());

/// One of archdoc's own diagrams, with the tones of its boxes and arrows.
#[derive(Default)]
pub struct Figure {
    pub diagram: Diagram,
    styles: String,
}

impl Figure {
    pub fn sideways() -> Self {
        Self { diagram: Diagram { left_to_right: true, ..Diagram::default() }, ..Self::default() }
    }

    /// Adds a box and returns its index.
    pub fn add(&mut self, label: &str, href: Option<String>, tone: Option<Tone>) -> usize {
        let index = self.diagram.add(label);
        let added = &mut self.diagram.boxes[index];
        // Two boxes may have one label.
        (added.id, added.href) = (format!("n{index}"), href);
        if let Some(tone) = tone {
            let _ = writeln!(self.styles, "  class n{index} {tone}");
        }
        index
    }

    /// An arrow between two boxes that stands for `dependency`.
    pub fn connect(&mut self, from: usize, to: usize, dependency: &Dependency) {
        let fault = marks::standing_tone(dependency.standing);
        if let Some((tone, _)) = fault {
            let colour = match tone {
                "bad" => "#e5484d",
                "warn" => "#d18a00",
                _ => "#3b8fe0",
            };
            let _ = writeln!(self.styles, "  linkStyle {} stroke:{colour},stroke-width:2px", self.diagram.arrows.len());
        }
        let label = fault.map(|(_, name)| name.to_owned());
        self.diagram.arrows.push(Arrow { from, to, label, dashed: fault.is_some() });
    }

    /// HTML that starts a block of Markdown. Empty without boxes.
    pub fn draw(&self, context: &Context<'_>, here: &str) -> String {
        if self.diagram.boxes.is_empty() {
            return String::new();
        }
        let source = self.diagram.mermaid() + &self.styles;
        let drawn = svg(&OWN, &source, (here, 0)).map(|drawn| {
            // Long chains fit better from top to bottom, and wide fans from left to right.
            let other = if self.diagram.left_to_right { ("LR", "TD") } else { ("TD", "LR") };
            let turned =
                (width(&drawn) > PAGE_WIDTH).then(|| svg(&OWN, &source.replacen(other.0, other.1, 1), (here, 0)));
            let narrower = turned.and_then(Result::ok).filter(|turned| width(turned) < width(&drawn));
            framed("own", &STYLE.replace_all(&narrower.unwrap_or(drawn), ""))
        });
        let shown = drawn.unwrap_or_else(|error| {
            context.library.warn(here, format!("a diagram is shown as its source: {error}"));
            format!("<pre><code>{}</code></pre>", html::escape(&source))
        });
        format!("{}{shown}", html::EMPTY_COMMENT)
    }
}

/// A diagram that someone wrote at this line of a page.
pub fn draw(source: &str, page: &str, line: u32) -> Result<String> {
    let svg = svg(&PEOPLES, source, (page, line))?;
    ensure!(!LOADS.is_match(&svg), "it would load an image or a font");
    Ok(framed("written", &svg))
}

fn renderer(config: serde_json::Value) -> Renderer {
    let engine = MermaidEngine::new().with_site_config(SourcePresentationConfig::from_value(config));
    Renderer::new().with_presentation_engine(engine)
}

fn svg(renderer: &Renderer, source: &str, place: (&str, u32)) -> Result<String> {
    // The print page holds every diagram of the site, so ids must differ between pages too.
    let id = format!("d{:x}", std::hash::BuildHasher::hash_one(&FxBuildHasher, (source, place)) as u32);
    let request =
        renderer.default_svg_request().with_options(SvgRenderOptions { diagram_id: Some(id), ..Default::default() });
    let drawn = renderer.render_svg_with(source, request, OperationControl::new().with_deadline(PATIENCE));
    // What follows a semicolon is advice on building the library.
    let cause = |error: String| {
        anyhow!("{}", error.split("; enable").next().and_then(|text| text.lines().next()).unwrap_or_default())
    };
    Ok(drawn.map_err(|error| cause(error.to_string()))?.svg().replace(['\n', '\r'], " "))
}

fn framed(kind: &str, svg: &str) -> String {
    let narrowest = width(svg) * SMALLEST_SCALE;
    format!("<div class=\"{CLASS} {kind}\"><div style=\"min-width:{narrowest:.0}px\">{svg}</div></div>")
}

fn width(svg: &str) -> f64 {
    WIDTH.captures(svg).and_then(|found| found[1].parse().ok()).unwrap_or_default()
}
