//! The team's table of contents, and the site's pages added to it.

use std::path::Path;

use anyhow::{Context, Result};
use mdbook_driver::book::{Book, BookItem, Chapter, SectionNumber};
use mdbook_summary::SummaryItem;

use crate::host::root::Root;
use crate::model::path::{self, RepoPath};
use crate::render::book_files::SUMMARY_FILE;
use crate::render::publish::outline::Entry;
use crate::render::publish::{Library, Listed};
use crate::render::site::{self, Builder, Site};

/// A book as the team's `SUMMARY.md` lays it out.
pub struct Contents {
    book: Book,
    /// The folder that its paths start from.
    source: RepoPath,
    builder: Builder,
}

impl Contents {
    /// As mdBook has loaded it.
    pub fn loaded(book: Book, source: RepoPath) -> Self {
        Self { book, source, builder: Builder::MdBook }
    }

    /// From the summary in `source`, if there is one. No chapter is read: that is left to the library.
    pub fn read(root: &Root, source: Option<&RepoPath>) -> Result<Self> {
        let mut book = Book::new();
        if let Some(file) = source.map(|source| path::child(source, SUMMARY_FILE)) {
            let text = root.read_text(&file)?.unwrap_or_default();
            let summary = mdbook_summary::parse_summary(&text).with_context(|| format!("cannot read {file}"))?;
            let items = [summary.prefix_chapters, summary.numbered_chapters, summary.suffix_chapters];
            book.items = items.iter().flatten().map(|item| from_summary(item, &[])).collect();
        }
        Ok(Self { book, source: source.cloned().unwrap_or_default(), builder: Builder::Archdoc })
    }

    /// Sorted by path.
    pub fn listed(&self) -> Vec<Listed> {
        let listed = |chapter: &Chapter| {
            let text = (self.builder == Builder::MdBook).then(|| chapter.content.clone());
            Some(Listed { path: file_of(&self.source, chapter)?, text })
        };
        let mut listed: Vec<Listed> = self.book.chapters().filter_map(listed).collect();
        listed.sort_by(|a, b| a.path.cmp(&b.path));
        listed
    }

    /// The whole book, and the site that it was filled from.
    pub fn fill(self, library: &Library<'_>) -> Result<(Book, Site)> {
        let Self { mut book, source, builder } = self;
        let document = |chapter: &Chapter| library.position(&file_of(&source, chapter)?);
        let listed: Vec<usize> = book.chapters().filter_map(document).collect();
        let site = site::render(library, &listed, builder)?;
        let filler = Filler { site: &site, builder };
        let mut last =
            book.iter().filter_map(|item| as_chapter(item)?.number.as_ref()?.first().copied()).max().unwrap_or(0);
        let mut decisions = site.decisions.as_ref();
        book.for_each_chapter_mut(|chapter| match (document(chapter), &chapter.source_path) {
            (Some(page), _) => {
                filler.set_page(chapter, page);
                // The records go below the index of decisions, wherever the team has put that.
                if let Some(entry) = decisions.take_if(|entry| entry.page == Some(page)) {
                    let number = chapter.number.get_or_insert_with(|| {
                        last += 1;
                        SectionNumber::new([last])
                    });
                    let (number, parents) =
                        (number.clone(), [&chapter.parent_names[..], std::slice::from_ref(&chapter.name)].concat());
                    filler.append(&mut chapter.sub_items, &entry.children, &number, &parents);
                }
            }
            // Another preprocessor has made it.
            (None, None) => {}
            (None, Some(written)) => {
                if file_of(&source, chapter).is_none() {
                    library.warn(
                        path::child(&source, SUMMARY_FILE),
                        format!("`{}` lies outside the project", written.display()),
                    );
                }
                (chapter.path, chapter.source_path, chapter.content) = (None, None, String::new());
            }
        });
        let (opening, docs): (Vec<&Entry>, Vec<&Entry>) = site.docs.iter().partition(|entry| site.opens_with(entry));
        for entry in opening {
            let unnumbered = Chapter { number: None, ..filler.chapter(entry, Vec::new(), &[]) };
            book.items.insert(0, unnumbered.into());
        }
        let parts = [docs, Vec::from_iter(decisions), site.code.iter().collect()];
        for (index, part) in parts.iter().enumerate().filter(|(_, part)| !part.is_empty()) {
            if index > 0 && !book.items.is_empty() {
                book.items.push(BookItem::Separator);
            }
            for entry in part {
                last += 1;
                book.items.push(filler.chapter(entry, vec![last], &[]).into());
            }
        }
        Ok((book, site))
    }
}

struct Filler<'a> {
    site: &'a Site,
    builder: Builder,
}

impl Filler<'_> {
    fn set_page(&self, chapter: &mut Chapter, page: usize) {
        let page = &self.site.pages[page];
        (chapter.path, chapter.content) = (Some(page.address.as_str().into()), page.markdown.clone());
    }

    /// The sidebar nests chapters by their numbers.
    fn chapter(&self, entry: &Entry, number: Vec<u32>, parents: &[String]) -> Chapter {
        let name = if self.builder == Builder::MdBook { site::chapter_name(&entry.name) } else { entry.name.clone() };
        let mut chapter = Chapter::new_draft(&name, parents.to_vec());
        entry.page.into_iter().for_each(|page| self.set_page(&mut chapter, page));
        self.append(&mut chapter.sub_items, &entry.children, &number, &[parents, &[name]].concat());
        Chapter { number: Some(SectionNumber::new(number)), ..chapter }
    }

    fn append(&self, items: &mut Vec<BookItem>, entries: &[Entry], number: &[u32], parents: &[String]) {
        for entry in entries {
            items.push(self.chapter(entry, [number, &[items.len() as u32 + 1]].concat(), parents).into());
        }
    }
}

fn as_chapter(item: &BookItem) -> Option<&Chapter> {
    if let BookItem::Chapter(chapter) = item { Some(chapter) } else { None }
}

fn file_of(source: &str, chapter: &Chapter) -> Option<RepoPath> {
    path::join(source, &chapter.source_path.as_deref().map(Path::to_string_lossy)?)
}

fn from_summary(item: &SummaryItem, parents: &[String]) -> BookItem {
    match item {
        SummaryItem::Link(link) => {
            let inner = [parents, std::slice::from_ref(&link.name)].concat();
            BookItem::Chapter(Chapter {
                number: link.number.clone(),
                sub_items: link.nested_items.iter().map(|item| from_summary(item, &inner)).collect(),
                path: link.location.clone(),
                source_path: link.location.clone(),
                ..Chapter::new_draft(&link.name, parents.to_vec())
            })
        }
        SummaryItem::PartTitle(title) => BookItem::PartTitle(title.clone()),
        _ => BookItem::Separator,
    }
}
