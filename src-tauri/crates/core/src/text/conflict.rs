//! The markers that git leaves in a file whose merge is unfinished.

use super::pattern;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Marker {
    Start,
    /// Before the common ancestor's lines.
    Base,
    End,
}

/// The marker that a line's content is. Formatters make a heading of one, and quotations of another.
pub(crate) fn marker_of(content: &str) -> Option<Marker> {
    let marker = pattern!(r"^(?:#+ )?(?:<{7,}|(?:\\<<){3}<|>{7,}|(?:> ){6}>|\|{7,})(?:\s|$)");
    let found = marker.find(content)?.as_str();
    Some(match found.trim_end().chars().last()? {
        '<' => Marker::Start,
        '|' => Marker::Base,
        _ => Marker::End,
    })
}

/// The line of the first marker. One alone counts, since a merge can be half resolved.
pub(crate) fn first_conflict(text: &str) -> Option<u32> {
    pattern!(r"<<<|>>>|> > > >|\|\|\|\|").find(text)?;
    let mut lines = super::line_ranges(text).zip(1..);
    lines.find(|(line, _)| marker_of(text[line.clone()].trim_start()).is_some()).map(|(_, at)| at)
}

/// The text with the first side of each conflict, and with the second. Null unless all are whole.
pub(crate) fn sides(text: &str) -> Option<[String; 2]> {
    const OUTSIDE: [bool; 2] = [true, true];
    let (mut sides, mut within) = ([String::new(), String::new()], OUTSIDE);
    for line in text.split_inclusive('\n') {
        within = match (marker_of(line), within) {
            (Some(Marker::Start), OUTSIDE) => [true, false],
            (Some(Marker::Base), [true, false]) => [false, false],
            (None, [_, false]) if line.trim_end() == "=======" => [false, true],
            (Some(Marker::End), [false, true]) => OUTSIDE,
            (Some(_), _) => return None,
            (None, _) => {
                let own = sides.iter_mut().zip(within).filter(|(_, is_own)| *is_own);
                own.for_each(|(side, _)| side.push_str(line));
                within
            }
        };
    }
    (within == OUTSIDE).then_some(sides)
}

pub(crate) const CONFLICT: &str = "git's conflict markers are still in the file";
