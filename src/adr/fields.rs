//! Finds a record's title and its named values, whichever of the usual forms they are in.

use std::ops::Range;

use crate::adr::date;
use crate::adr::document::{Document, Kind, Line, trimmed};
use crate::adr::vocabulary::{self, Key, MAX_KEY_BYTES};

pub struct Outline<'a> {
    pub document: Document<'a>,
    /// The line of the heading that names the record.
    pub title: Option<usize>,
    /// The first line after the header, which is the title with the fields and sections of fields around it.
    pub body: usize,
    /// The level of the headings of the main sections.
    pub section_level: u8,
    /// In source order.
    pub fields: Vec<Field>,
}

pub struct Field {
    /// `None` for a name that means nothing to archdoc. Those are listed only in the header.
    pub key: Option<Key>,
    pub form: Form,
    pub name: Range<usize>,
    /// The line of its name.
    pub line: usize,
    pub values: Vec<Value>,
}

/// As much of a value as stands on one line.
pub struct Value {
    pub line: usize,
    pub range: Range<usize>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Form {
    FrontMatter,
    /// `Status: accepted`, perhaps bold, in a list, or with others on its line.
    Line,
    /// `| Status | accepted |`
    Row,
    /// A table with `Status` at the head of a column.
    Column,
    /// A heading, or a name alone on its line, with the value below.
    Section,
}

struct Heading {
    line: usize,
    level: u8,
    key: Option<Key>,
}

const SEPARATORS: [char; 3] = ['|', '·', '•'];

impl Field {
    /// A column with a row for each revision.
    pub fn is_history(&self) -> bool {
        self.form == Form::Column && self.values.len() > 1
    }
}

impl<'a> Outline<'a> {
    pub fn parse(source: &'a str) -> Self {
        let document = Document::parse(source);
        let heading = |(line, Line { kind, range, .. }): (usize, &Line)| match *kind {
            Kind::Heading(level) => Some(Heading { line, level, key: heading_key(document.words(range)) }),
            _ => None,
        };
        let headings: Vec<Heading> = document.lines.iter().enumerate().filter_map(heading).collect();
        let title = title(&document, &headings);
        let mut sections = headings.iter().filter(|heading| Some(heading.line) != title);
        let section_level = sections.clone().map(|heading| heading.level).min().unwrap_or(2);
        let body =
            sections.find(|heading| !heading.is_of_header()).map_or(document.lines.len(), |heading| heading.line);
        let mut outline = Self { document, title, body, section_level, fields: Vec::new() };
        outline.fields = (0..outline.document.lines.len()).flat_map(|line| outline.fields_at(line)).collect();
        outline
    }

    pub fn with_key(&self, key: Key) -> impl Iterator<Item = &Field> {
        self.fields.iter().filter(move |field| field.key == Some(key))
    }

    pub fn is_in_header(&self, field: &Field) -> bool {
        field.line < self.body
    }

    /// Whether `field` is about the record as a whole, rather than about one option or an example.
    pub fn is_about_record(&self, field: &Field) -> bool {
        const TAIL_LINES: usize = 6;
        let lines = &self.document.lines;
        self.is_in_header(field)
            || matches!(lines[field.line].kind, Kind::Heading(level) if level <= self.section_level)
            || (field.line + TAIL_LINES >= lines.len() && self.is_set_apart(field.line))
    }

    /// Whether a main heading or a rule, rather than a subheading, is the last thing to stand above `line`.
    fn is_set_apart(&self, line: usize) -> bool {
        let lines = &self.document.lines;
        let Some(heading) = lines[..line].iter().rfind(|above| matches!(above.kind, Kind::Heading(_))) else {
            return true;
        };
        matches!(heading.kind, Kind::Heading(level) if level <= self.section_level)
            || self.document.source[heading.block.end..lines[line].range.start].contains("\n---")
    }

    fn fields_at(&self, line: usize) -> Vec<Field> {
        let range = self.document.lines[line].range.clone();
        let mut fields = match self.document.lines[line].kind {
            _ if Some(line) == self.title => Vec::new(),
            Kind::FrontMatter => self.entry(line).into_iter().collect(),
            Kind::TableHead | Kind::Row => self.table_fields(line),
            _ if vocabulary::key(&self.document.plain[range.clone()]).is_some() && self.is_bare_name(&range) => {
                vec![self.section(line)]
            }
            _ => self.segments(range).into_iter().filter_map(|segment| self.inline(line, segment)).collect(),
        };
        fields.retain(|field| field.key.is_some() || line < self.body);
        fields
    }

    fn is_bare_name(&self, range: &Range<usize>) -> bool {
        let words = self.document.words(range);
        // "2024-01-31 Proposed" is a step of a history.
        let is_step = || !vocabulary::phrases(words).is_empty() && date::find(words).is_some();
        !words.starts_with('`') && !words.trim_end_matches([':', '：']).contains([':', '：']) && !is_step()
    }

    fn field(&self, form: Form, line: usize, name: Range<usize>, values: Vec<Value>) -> Field {
        let name = trimmed(&self.document.plain, name);
        Field { key: vocabulary::key(&self.document.plain[name.clone()]), form, name, line, values }
    }

    fn value(&self, line: usize, range: Range<usize>) -> Value {
        Value { line, range: trimmed(self.document.source, range) }
    }

    /// An entry of the front matter, with the indented lines that continue it.
    fn entry(&self, line: usize) -> Option<Field> {
        let Document { source, lines, .. } = &self.document;
        let range = lines[line].range.clone();
        let indent = |range: &Range<usize>| source[range.clone()].find(|first| !matches!(first, ' ' | '\t' | '-'));
        let colon = range.start + source[range.clone()].find([':', '='])?;
        let own_indent =
            indent(&range).filter(|indent| *indent <= 4 && !source[range.clone()].trim_start().starts_with('-'))?;
        let continues =
            |next: &usize| lines[*next].kind == Kind::FrontMatter && indent(&lines[*next].range) > Some(own_indent);
        let more =
            (line + 1..lines.len()).take_while(continues).map(|next| self.value(next, lines[next].range.clone()));
        let values = std::iter::once(self.value(line, colon + 1..range.end)).chain(more).collect();
        let field = self.field(Form::FrontMatter, line, range.start..colon, values);
        (own_indent == 0 || matches!(field.key, Some(Key::Status | Key::Date))).then_some(field)
    }

    fn table_fields(&self, line: usize) -> Vec<Field> {
        let lines = &self.document.lines;
        let cells = &lines[line].cells;
        let key = |cell: &Range<usize>| vocabulary::key(&self.document.plain[cell.clone()]);
        let is_head = lines[line].kind == Kind::TableHead;
        let is_value = |cell: &Range<usize>| {
            let words = self.document.words(cell);
            key(cell).is_none() && (words.contains(char::is_numeric) || !vocabulary::phrases(words).is_empty())
        };
        match cells.as_slice() {
            [name, value, ..] if !is_head || (cells.len() == 2 && is_value(value)) => {
                vec![self.field(Form::Row, line, name.clone(), vec![self.value(line, value.clone())])]
            }
            _ if is_head => {
                let rows = (line + 1..lines.len()).take_while(|row| lines[*row].kind == Kind::Row);
                let column = |(index, name): (usize, &Range<usize>)| {
                    let values =
                        rows.clone().filter_map(|row| Some(self.value(row, lines[row].cells.get(index)?.clone())));
                    self.field(Form::Column, line, name.clone(), values.collect())
                };
                cells.iter().enumerate().filter(|(_, name)| key(name).is_some()).map(column).collect()
            }
            _ => Vec::new(),
        }
    }

    fn section(&self, line: usize) -> Field {
        let lines = &self.document.lines;
        let is_heading = |line: usize| matches!(lines[line].kind, Kind::Heading(_));
        let below = (line + 1..lines.len()).take_while(|next| !is_heading(*next));
        let starts_field = |next: usize| {
            let words = self.document.words(&lines[next].range);
            vocabulary::key(words.split([':', '：']).next().unwrap_or(words)).is_some()
        };
        // Without a heading, nothing says where the section ends but the next name or the next block.
        let below = below.take_while(|&next| {
            is_heading(line) || (lines[next].block == lines[line + 1].block && !starts_field(next))
        });
        let values = below.map(|next| self.value(next, lines[next].range.clone())).collect();
        self.field(Form::Section, line, lines[line].range.clone(), values)
    }

    /// Splits `Status: accepted | Date: 2024-01-31` before each name.
    fn segments(&self, range: Range<usize>) -> Vec<Range<usize>> {
        let plain = &self.document.plain[range.clone()];
        let mut starts = vec![(0, 0)];
        for (at, separator) in plain.match_indices(SEPARATORS) {
            let next = plain[at + separator.len()..].split(SEPARATORS).next().unwrap_or_default();
            if next
                .split_once(':')
                .is_some_and(|(name, _)| name.split_whitespace().count() <= 3 && !name.contains(['(', '[']))
            {
                starts.push((at, at + separator.len()));
            }
        }
        let ends = starts.iter().skip(1).map(|(at, _)| *at).chain([plain.len()]);
        starts.iter().zip(ends).map(|((_, start), end)| range.start + start..range.start + end).collect()
    }

    fn inline(&self, line: usize, segment: Range<usize>) -> Option<Field> {
        let Document { source, plain, .. } = &self.document;
        let words = trimmed(plain, segment.clone());
        let head = &plain[words.start..plain.floor_char_boundary(words.end.min(words.start + MAX_KEY_BYTES))];
        let is_known = |(at, _): &(usize, &str)| vocabulary::key(&head[..*at]).is_some();
        let colon = head.match_indices([':', '：']).next();
        // A dash, or the end of bold text, also ends a name that is known.
        let is_bold = source[..words.start].ends_with("**");
        let other =
            [" - ", " – ", " — ", if is_bold { "   " } else { " = " }].map(|mark| head.match_indices(mark).next());
        // In the header, "Date 2024-01-31" needs no mark at all.
        let unmarked = head.match_indices(' ').take(3).find(|(at, _)| {
            line < self.body
                && vocabulary::key(&head[..*at]) == Some(Key::Date)
                && date::find(&head[*at..]).is_some_and(|(_, date)| date.start == 1)
        });
        let (at, mark) =
            colon.filter(is_known).or_else(|| other.into_iter().flatten().find(is_known)).or(unmarked).or(colon)?;
        let name = words.start..words.start + at;
        let after = name.end + mark.len();
        let closing =
            source[after..segment.end].len() - source[after..segment.end].trim_start_matches(['*', '_']).len();
        let closes_name =
            source[..name.start].ends_with(['*', '_']) && !source[name.clone()].contains("**") && mark != "   ";
        let start = if closes_name { after + closing } else { after };
        // An entry of a changelog starts with its date, which is no name.
        let is_name = !plain[name.clone()].starts_with(char::is_numeric)
            && !plain[name.clone()].contains(['`', '{'])
            && plain[name.clone()].split_whitespace().count() <= 4;
        is_name.then(|| self.field(Form::Line, line, name, vec![self.value(line, start..segment.end)]))
    }
}

impl Heading {
    fn is_of_header(&self) -> bool {
        self.key.is_some_and(|key| key < Key::Context)
    }
}

/// A heading may also hold its value, as in "Status: accepted".
fn heading_key(words: &str) -> Option<Key> {
    let with_value = || vocabulary::key(words.split_once([':', '：'])?.0).filter(|key| *key <= Key::Updated);
    vocabulary::key(words).or_else(with_value)
}

/// The first heading, unless that is a section.
fn title(document: &Document<'_>, headings: &[Heading]) -> Option<usize> {
    // The only first-level heading is the title even if it is named like a section: "# Links".
    let is_alone_on_top = headings.iter().filter(|heading| heading.level == 1).count() == 1;
    let is_top = |heading: &Heading| heading.level == 1 && is_alone_on_top;
    let first = headings.iter().find(|heading| is_top(heading) || !heading.is_of_header())?;
    let is_titled =
        |line: &Line| line.kind == Kind::FrontMatter && document.words(&line.range).to_lowercase().starts_with("title");
    let is_section = first.key.is_some() || (first.level > 1 && document.lines.iter().any(is_titled));
    (is_top(first) || !is_section).then_some(first.line)
}
