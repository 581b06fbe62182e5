//! Boxes and arrows, as Mermaid or as Graphviz DOT.

use std::fmt::Write;

use crate::model::markdown::one_line;

#[derive(Default)]
pub struct Diagram {
    pub left_to_right: bool,
    pub boxes: Vec<Labelled>,
    pub arrows: Vec<Arrow>,
}

pub struct Labelled {
    /// Letters, digits and underscores.
    pub id: String,
    pub label: String,
    /// Where a click leads.
    pub href: Option<String>,
}

pub struct Arrow {
    /// Indexes into `boxes`.
    pub from: usize,
    pub to: usize,
    pub label: Option<String>,
    pub dashed: bool,
}

impl Diagram {
    /// Adds a box and returns its index. Its id follows from the label, so other boxes can come and go without a diff.
    pub fn add(&mut self, label: &str) -> usize {
        let mut id = String::from("n_");
        for character in label.chars() {
            match character {
                _ if character.is_ascii_alphanumeric() => id.push(character),
                '/' => id.push_str("__"),
                _ => drop(write!(id, "_{:x}_", u32::from(character))),
            }
        }
        self.boxes.push(Labelled { id, label: label.to_owned(), href: None });
        self.boxes.len() - 1
    }

    pub fn connect(&mut self, from: usize, to: usize, dashed: bool) {
        self.arrows.push(Arrow { from, to, label: None, dashed });
    }

    pub fn mermaid(&self) -> String {
        let mut text = format!("flowchart {}\n", if self.left_to_right { "LR" } else { "TD" });
        for Labelled { id, label, .. } in &self.boxes {
            let _ = writeln!(text, "  {id}[\"{}\"]", mermaid_text(label));
        }
        for arrow in &self.arrows {
            let line = if arrow.dashed { "-.->" } else { "-->" };
            let label = arrow.label.as_ref().map(|label| format!("|\"{}\"|", mermaid_text(label))).unwrap_or_default();
            let _ = writeln!(text, "  {} {line}{label} {}", self.boxes[arrow.from].id, self.boxes[arrow.to].id);
        }
        for Labelled { id, href, .. } in &self.boxes {
            if let Some(href) = href {
                let _ = writeln!(text, "  click {id} href \"{}\"", href.replace('"', "%22"));
            }
        }
        text
    }

    pub fn dot(&self) -> String {
        let quoted = |text: &str| format!("\"{}\"", one_line(text).replace('\\', "\\\\").replace('"', "\\\""));
        let name = |index: usize| quoted(&self.boxes[index].label);
        let mut text =
            format!("digraph {{\n  rankdir={};\n  node [shape=box];\n", if self.left_to_right { "LR" } else { "TB" });
        for index in 0..self.boxes.len() {
            let _ = writeln!(text, "  {};", name(index));
        }
        for arrow in &self.arrows {
            let label = arrow.label.as_ref().map(|label| format!(" [label={}]", quoted(label))).unwrap_or_default();
            let style = if arrow.dashed { " [style=dashed]" } else { "" };
            let _ = writeln!(text, "  {} -> {}{label}{style};", name(arrow.from), name(arrow.to));
        }
        text + "}\n"
    }
}

/// `text` inside a quoted Mermaid label. Mermaid reads `#35;` as a character, and most punctuation as syntax.
fn mermaid_text(text: &str) -> String {
    let plain = |character: char| {
        !character.is_ascii() || character.is_ascii_alphanumeric() || " -_./@,'()+".contains(character)
    };
    let encoded =
        |character: char| if plain(character) { character.to_string() } else { format!("#{};", u32::from(character)) };
    one_line(text).chars().map(encoded).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_label_cannot_leave_its_box() {
        let mut diagram = Diagram::default();
        diagram.add("a\"] <b>\n");
        assert!(diagram.mermaid().ends_with("[\"a#34;#93; #60;b#62;\"]\n"));
        assert!(diagram.dot().contains("\"a\\\"] <b>\";"));
    }
}
