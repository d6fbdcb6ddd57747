//! What a person calls a file.

use std::path::Path;

/// Words of a path that tell nothing.
const FILLERS: [&str; 8] =
    ["aidlc", "docs", "context", "plan", "plans", "question", "questions", "md"];

fn words(text: &str) -> Vec<&str> {
    text.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty()).collect()
}

fn phrase(words: &[&str]) -> String {
    let text = words.join(" ");
    let mut letters = text.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}

/// Its title, and what its path says that the title does not: most often a stage and a unit.
pub(super) fn label(name: &str, title: &str) -> (String, String) {
    let path = Path::new(name).with_extension("");
    let parts: Vec<_> = path.iter().map(|part| part.to_string_lossy()).collect();
    let title = match title.replace(['*', '`'], "") {
        title if title.is_empty() => phrase(&words(parts.last().map_or("", |stem| stem))),
        title => title,
    };
    let mut said = words(&title).concat().to_lowercase();
    let mut place = Vec::new();
    for part in &parts {
        let words = words(part);
        let is_news = |word: &&str| {
            let word = word.to_lowercase();
            !FILLERS.contains(&word.as_str()) && !said.contains(&word)
        };
        if let Some((first, last)) =
            words.iter().position(is_news).zip(words.iter().rposition(is_news))
        {
            // A number says nothing without the word before it.
            let first =
                first.saturating_sub(usize::from(words[first].starts_with(char::is_numeric)));
            place.push(phrase(&words[first..=last]));
            said += &words.concat().to_lowercase();
        }
    }
    (title, place.join(" · "))
}

#[cfg(test)]
mod tests {
    use super::label;

    #[test]
    fn a_path_adds_what_the_title_lacks() {
        let plan = "aidlc-docs/construction/plans/unit-1-customer-app-nfr-design-plan.md";
        for (name, title, wanted) in [
            (plan, "NFR Design Plan", "NFR Design Plan / Construction · Unit 1 customer app"),
            (
                plan,
                "Unit 1 (Customer App): **NFR** design",
                "Unit 1 (Customer App): NFR design / Construction",
            ),
            (
                "aidlc-docs/inception/requirements/requirement-questions.md",
                "需求",
                "需求 / Inception · Requirements",
            ),
            ("context/clarifications.md", "", "Clarifications / "),
        ] {
            let (title, place) = label(name, title);
            assert_eq!(format!("{title} / {place}"), wanted);
        }
    }
}
