//! The record as CSV.

use super::Summary;
use crate::decisions::record::{Ground, Recorded};

const COLUMNS: &str =
    "id,title,decision,implication,status,date,who,question,answers,reasons,turned down,replaces";

/// A spreadsheet would run a formula, and make a number or a date of what starts like one.
fn cell(text: &str) -> String {
    let is_read = text.trim_start().starts_with(|c: char| "=+-@＝＋－＠".contains(c))
        || (!text.is_empty() && !text.contains(char::is_alphabetic));
    format!("\"{}{}\"", if is_read { "'" } else { "" }, text.replace('"', "\"\""))
}

impl Summary<'_> {
    /// Without the byte-order mark, Excel takes it for another encoding.
    pub(super) fn table(&self) -> String {
        let rows = self
            .entries
            .iter()
            .filter(|entry| self.is_wanted(entry))
            .map(|entry| self.row(entry) + "\r\n");
        format!("\u{feff}{COLUMNS}\r\n{}", rows.collect::<String>())
    }

    fn row(&self, entry: &Recorded) -> String {
        let of_grounds = |lines: &dyn Fn(&Ground) -> Vec<String>| {
            cell(&entry.grounds.iter().flat_map(lines).collect::<Vec<_>>().join("\n"))
        };
        let earlier =
            entry.replaces.iter().chain(entry.grounds.iter().flat_map(|each| &each.replaces));
        let cells = [
            cell(&entry.id),
            cell(&entry.title),
            cell(&entry.decision),
            cell(&entry.implication),
            cell(entry.open_because.as_deref().unwrap_or("final")),
            entry.time.as_deref().map(self.day_of).unwrap_or_default(),
            cell(&entry.credit),
            cell(&entry.question),
            of_grounds(&|Ground { id, answer, credit, time, .. }| {
                let credit = self.dated(credit, time.as_ref());
                Vec::from_iter((!answer.is_empty()).then(|| format!("{id}: {answer} ({credit})")))
            }),
            of_grounds(&|ground| {
                ground
                    .reasons
                    .iter()
                    .map(|each| format!("{} ({})", each.text, each.whose))
                    .collect()
            }),
            of_grounds(&|ground| ground.turned_down.clone()),
            cell(&earlier.map(|old| self.superseded(old)).collect::<Vec<_>>().join("\n")),
        ];
        cells.join(",")
    }
}
