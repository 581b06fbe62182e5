//! Dates as people write them.

use std::ops::Range;
use std::sync::LazyLock;

use jiff::civil::Date;
use regex::{Captures, Regex};

use crate::adr::vocabulary;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Order {
    DayFirst,
    MonthFirst,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Written {
    /// With the order that it proves its writer to use, if any.
    Certain(Date, Option<Order>),
    Ambiguous {
        day_first: Date,
        month_first: Date,
    },
}

impl Written {
    pub fn read_in(self, order: Option<Order>) -> Option<Date> {
        match (self, order) {
            (Self::Certain(date, _), _)
            | (Self::Ambiguous { day_first: date, .. }, Some(Order::DayFirst))
            | (Self::Ambiguous { month_first: date, .. }, Some(Order::MonthFirst)) => Some(date),
            (Self::Ambiguous { .. }, None) => None,
        }
    }
}

/// The first date in `text`, if it can mean only one day.
pub fn read(text: &str) -> Option<Date> {
    find(text)?.0.read_in(None)
}

/// The first date in `text`, and where it is.
pub fn find(text: &str) -> Option<(Written, Range<usize>)> {
    type Reader = fn(&Captures<'_>) -> Option<Written>;
    const ISO: (&str, Reader) =
        (r"([0-9]{4}) *[-/.年년‐‑–_] *([0-9]{1,2}) *[-/.月월‐‑–_] *([0-9]{1,2})", |parts| {
            named(parts, [1, 2, 3])
        });
    const OTHERS: [(&str, Reader); 7] = [
        (r"([0-9]{1,2}) ?([-/.]) ?([0-9]{1,2}) ?[-/.] ?([0-9]{4})", year_last),
        (r"([0-9]{1,2})(/)([0-9]{1,2})/([0-9]{2})", year_last),
        // With fewer digits it is a version.
        (r"([0-9]{2})(\.)([0-9]{2})\.([0-9]{2})", year_last),
        (r"([0-9]{1,2})(?i:st|nd|rd|th|er|º)?[-./ ]*(?i:of |de )?([^ -@]{3,12})[-./, ]+(?i:de )?([0-9]{4})", |parts| {
            named(parts, [3, 2, 1])
        }),
        (r"([^ -@\[{]{3,12})[-./ ]+([0-9]{1,2})(?i:st|nd|rd|th)?[-/, ]+([0-9]{4})", |parts| named(parts, [3, 1, 2])),
        (r"([0-9]{4})[-/, ]+([^ -@]{3,12})[-./ ]+([0-9]{1,2})", |parts| named(parts, [1, 2, 3])),
        (r"((?:19|20)[0-9]{2})([01][0-9])([0-3][0-9])", |parts| named(parts, [1, 2, 3])),
    ];
    fn compile((pattern, reader): (&str, Reader)) -> (Regex, Reader) {
        (Regex::new(pattern).expect("the pattern is valid"), reader)
    }
    static USUAL: LazyLock<(Regex, Reader)> = LazyLock::new(|| compile(ISO));
    static UNUSUAL: LazyLock<[(Regex, Reader); 7]> = LazyLock::new(|| OTHERS.map(compile));

    let first = |(pattern, reader): &(Regex, Reader)| {
        pattern.captures_iter(text).find_map(|parts| {
            let range = parts.get_match().range();
            let is_digit = |character: char| character.is_ascii_digit();
            let is_whole = !text[..range.start].ends_with(is_digit) && !text[range.end..].starts_with(is_digit);
            Some((reader(&parts).filter(|_| is_whole)?, range))
        })
    };
    let first_digit = text.find(|character: char| character.is_ascii_digit())?;
    // Most logs never need the other patterns compiled.
    match first(&USUAL) {
        Some(found) if found.1.start == first_digit => Some(found),
        usual => usual.into_iter().chain(UNUSUAL.iter().filter_map(first)).min_by_key(|(_, range)| range.start),
    }
}

/// The order of day and month, if all the dates that prove one agree.
pub fn common_order(dates: impl IntoIterator<Item = Written>) -> Option<Order> {
    let mut orders = dates.into_iter().filter_map(|date| match date {
        Written::Certain(_, order) => order,
        Written::Ambiguous { .. } => None,
    });
    orders.next().filter(|first| orders.all(|order| order == *first))
}

/// `day` in the form of `model`, which reads as `written`. YYYY-MM-DD if that form is unusual, or `order` is in doubt.
pub fn spelled_like(day: Date, model: &str, written: Written, order: Option<Order>) -> String {
    const FORMS: &str = "%F|%Y/%m/%d|%Y.%m.%d|%Y%m%d|%d.%m.%Y|%-d.%-m.%Y|%d.%m.%y|%-d %B %Y|%-d %b %Y|%d %B %Y|\
        %d %b %Y|%d-%b-%Y|%d-%B-%Y|%B %-d, %Y|%b %-d, %Y|%B %d, %Y|%b %d, %Y|%B %-d %Y|%b %-d %Y|%Y年%-m月%-d";
    let ordered: &[&str] = match order {
        Some(Order::DayFirst) => &["%d/%m/%Y", "%-d/%-m/%Y", "%d-%m-%Y", "%d/%m/%y"],
        Some(Order::MonthFirst) => &["%m/%d/%Y", "%-m/%-d/%Y", "%m-%d-%Y", "%m/%d/%y"],
        None => &[],
    };
    let is_its_form = |form: &&str| written.read_in(order).is_some_and(|date| date.strftime(form).to_string() == model);
    let form = FORMS.split('|').chain(ordered.iter().copied()).find(is_its_form);
    day.strftime(form.unwrap_or("%F")).to_string()
}

/// `groups` are those of the year, the month and the day.
fn named(parts: &Captures<'_>, groups: [usize; 3]) -> Option<Written> {
    let [year, month, day] = groups.map(|group| &parts[group]);
    let month = month.parse().ok().or_else(|| vocabulary::month(month))?;
    let century = if year.len() == 2 { 2000 } else { 0 };
    Some(Written::Certain(Date::new(century + year.parse::<i16>().ok()?, month, day.parse().ok()?).ok()?, None))
}

fn year_last(parts: &Captures<'_>) -> Option<Written> {
    let read = |groups| named(parts, groups)?.read_in(None);
    match (read([4, 3, 1]), read([4, 1, 3])) {
        // Those who write dots put the day first.
        (Some(date), other) if &parts[2] == "." || other == Some(date) => Some(Written::Certain(date, None)),
        (Some(day_first), Some(month_first)) => Some(Written::Ambiguous { day_first, month_first }),
        (Some(date), None) => Some(Written::Certain(date, Some(Order::DayFirst))),
        (None, date) => Some(Written::Certain(date?, Some(Order::MonthFirst))),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn read(text: &str) -> Option<String> {
        super::read(text).map(|date| date.to_string())
    }

    #[test]
    fn every_spelling_gives_the_same_day() {
        let spellings = "2023-9-5|2023/09/05|05.09.2023|05.09.23|5-September-2023|Sep 5th, 2023|Sept. 5 2023|5th of September, 2023|\
                         5. September 2023|5 de septiembre de 2023|2023年9月5日|20230905|2023-Sep-05|5 сентября 2023|\
                         Tuesday, 5 Sep 2023 (revised 2024-01-01)|2023-09-05T10:00:00Z";
        for text in spellings.split('|') {
            assert_eq!(read(text).as_deref(), Some("2023-09-05"), "{text}");
        }
    }

    #[test]
    fn what_is_no_certain_day_is_unknown() {
        for text in ["05/01/2022", "2023-02-30", "March 2023", "YYYY-MM-DD", "1.2.3", "12023-01-011", "01/02/03"] {
            assert_eq!(read(text), None, "{text}");
        }
    }

    #[test]
    fn other_dates_settle_the_order_only_if_they_agree() {
        let order = |texts: &[&str]| common_order(texts.iter().map(|text| find(text).unwrap().0));
        assert_eq!(order(&["05/01/2022", "22-10-2024"]), Some(Order::DayFirst));
        assert_eq!(order(&["10/22/2024", "22/10/2024"]), None);
    }
}
