//! What the words about one question say.

use crate::colleagues::reply::Said;
use crate::formats::question::letters::{Looseness, leading_letters};
use crate::journal::Handed;
use crate::model::AnswerContent;
use crate::syntax::markdown::names_other;
use crate::text::{pattern, same_words, strip_words};

const PLEASANTRY: &str = r"(?:(?:many )?thanks?(?: you)?|thx|cheers|best|(?:kind |best )?regards|hope (?:this|that) helps|please|pls)";

pub(super) fn is_pleasantry(words: &str) -> bool {
    pattern!(&format!(r"(?i)^\W*{PLEASANTRY}(?:[,!.]? (?-i:\p{{Lu}}\p{{Ll}}+))?\W*$"))
        .is_match(words)
}

/// "Your recommendations are fine", with nothing else said.
pub(super) fn consents(words: &str) -> bool {
    pattern!(concat!(
        r"(?i)^(?:(?:hi|hey|hello|yes|yep|ok|okay|sure)(?: (?-i:\p{Lu})\w*)?[,!.—– -]+)?(?:(?:for the rest|otherwise),? )?",
        r"(?:(?:i['’]?m |i |let['’]?s |please |just )?(?:(?:agree|go|fine|happy|ok) with|take|use|follow) ",
        r"(?:(?:all|both|of|the|your|two|three|four|five|[0-9]+) )+recommend(?:ations?|ed ones?)",
        r"|(?:(?:all|both|of|the|your|other|two|three|four|five|[0-9]+) )*recommendations? (?:all )?(?:are|is|looks?|sounds?|seems?) ",
        r"(?:all )?(?:fine|good|great|ok|okay|right)(?: (?:to|by|with|for) me)?)(?: for (?:the rest|all(?: of them)?))?$",
    ))
    .is_match(without_trimmings(words.trim()))
}

/// Whether it speaks of as many recommendations as there are questions.
pub(super) fn counts(words: &str, questions: usize) -> bool {
    (questions == 1 || !pattern!(r"(?i)recommend(?:ation|ed one)\b").is_match(words))
        && pattern!(r"(?i)\b(?:both|two|three|four|five|[0-9]+)\b").find_iter(words).all(|found| {
            let word = found.as_str().to_lowercase().replace("both", "two");
            let spelled = ["two", "three", "four", "five"].iter().position(|each| *each == word);
            spelled.map(|at| at + 2).or(word.parse().ok()) == Some(questions)
        })
}

pub(super) fn takes_back(words: &str) -> bool {
    pattern!(
        r"(?i)\b(?:actually|scratch that|ignore|disregard|correction|i meant?|make (?:it|that) \w\W*$|second thoughts?|rethink|disagree|wait,? no|do(?: not|n['’]t) use|not final)\b|\bedit:"
    )
    .is_match(words)
}

/// Or why that cannot be told.
pub(super) fn meaning(words: &str, asked: &Handed) -> Result<Said, &'static str> {
    let words = words.trim();
    let answer =
        |choices, text: &str| Ok(Said::Answer(AnswerContent { choices, text: text.into() }));
    let bare = without_trimmings(words);
    if !bare.contains(char::is_alphanumeric) {
        return Err("no answer follows the id");
    }
    let letters = letters_of(bare).map(|(letters, note)| (letters, with_its_end(words, note)));
    let by_text =
        asked.question.choices.iter().find(|choice| same_words(choice.trim_end_matches('.'), bare));
    match (letters, by_text) {
        (Some((letters, "")), Some(choice))
            if asked.choice(&letters).is_some_and(|other| other != choice) =>
        {
            Err("this is one choice's letter, and another's text")
        }
        (_, Some(choice)) => answer(vec![choice.clone()], ""),
        _ if words.contains(['?', '？']) => Err("it asks a question"),
        _ if passes(bare) => Ok(Said::Pass(words.into())),
        (Some((letters, note)), _) if !asked.letters.is_empty() || note.is_empty() => {
            picked(&letters, note, asked).and_then(|(choices, note)| answer(choices, note))
        }
        _ if puts_off(bare) => Err("it may only put the answer off"),
        _ if letters_in(words, asked).next().is_some() || texts_in(words, asked) > 1 => {
            Err("it names a choice, and does not plainly pick it")
        }
        _ => answer(Vec::new(), words),
    }
}

/// Without the full stop, the thanks and the emoji at its end. A thumb that points down stays.
fn without_trimmings(words: &str) -> &str {
    let trimming = pattern!(
        r"(?i)(?:[.!,\s\u{fe0f}]|[\p{Extended_Pictographic}\p{Emoji_Modifier}--[👎❌🚫⛔🤷🤔]]|:(?:thumbsup|\+1|smile|tada|pray):|\s(?:thanks?(?: you)?|thx|please|pls))+$"
    );
    &words[..trimming.find(words).map_or(words.len(), |found| found.start())]
}

/// The note as it was typed, with what was trimmed for the letters' sake.
fn with_its_end<'a>(words: &'a str, note: &'a str) -> &'a str {
    let start = without_trimmings(words).strip_suffix(note).filter(|_| !note.is_empty());
    start.map_or(note, |before| &words[before.len()..])
}

fn passes(words: &str) -> bool {
    pattern!(concat!(
        r"(?i)^(?:sorry,? )?(?:(?:that['’]?s |it['’]?s )?not (?:mine|me|for me|my (?:call|area|field|job|decision|department))\b",
        r"|(?:i have )?no (?:idea|clue)\b|(?:i )?(?:don['’]?t|do not) know\b|(?:idk|dunno|pass|skip)$|(?:please )?ask \S+(?: \S+)?$)",
    ))
    .is_match(words)
}

fn puts_off(words: &str) -> bool {
    pattern!(concat!(
        r"(?i)\b(?:not sure|unsure|no (?:idea|clue)|(?:don['’]?t|do not) know|let me|get back to|(?:check|discuss|confirm) with|need to (?:check|ask|think)",
        r"|one for \w+$|(?:can|could) (?:we|you)|tb[cd])\b|^(?:what|why|how|which|hm+|um+|maybe|later)\b|(?:^|\s)@\w|^:\w+:$",
    ))
    .is_match(words)
}

/// "B is wrong" starts with a letter too, so only a few words may stand beside one without a break.
fn letters_of(words: &str) -> Option<(String, &str)> {
    let lead_in = pattern!(
        r"(?i)^(?:(?:i['’]?d|i would|i['’]?ll|i|let['’]?s) )?(?:go (?:with|for)|say|pick|choose|vote(?: for)?|definitely|it['’]?s) +"
    );
    let words = &words[lead_in.find(words).map_or(0, |found| found.end())..];
    let approval =
        pattern!(r"(?i) (?:is (?:fine|good|right|best|ok)|works|it is)(?: (?:for|by|with) me)?$")
            .find(words);
    let words =
        approval.filter(|found| found.start() == 1).map_or(words, |found| &words[..found.start()]);
    let is_a_reason = |(_, note): &(_, &str)| {
        pattern!(r"(?i)^(?:because|since|as|but|with|for now|only)\b").is_match(note)
    };
    let found = leading_letters(words, Looseness::Strict)
        .or_else(|| leading_letters(words, Looseness::Words).filter(is_a_reason));
    found.map(|(letters, note)| (letters.into(), note))
}

fn picked<'a>(
    letters: &str,
    note: &'a str,
    asked: &Handed,
) -> Result<(Vec<String>, &'a str), &'static str> {
    let choices: Option<Vec<_>> = letters
        .chars()
        .map(|letter| asked.choice(letter.encode_utf8(&mut [0; 4])).cloned())
        .collect();
    let choices = choices.ok_or("the question has no such choice")?;
    // People copy the choice's own words after its letter.
    let after_own = choices
        .first()
        .and_then(|choice| strip_words(note, choice))
        .filter(|rest| !rest.trim_start_matches(' ').starts_with(char::is_alphanumeric));
    let note = after_own
        .map_or(note, |rest| rest.trim_start_matches([' ', '\n', '.', ',', ':', '-', '–', '—']));
    let wavers =
        pattern!(r"(?i)^\W*(?:or|maybe|perhaps|no way|nope|not sure|too|never)\b|^\W*no\W*$")
            .is_match(note)
            || takes_back(note);
    if choices.len() > 1 && !asked.multiple {
        Err("the question takes one choice only")
    } else if asked
        .question
        .choices
        .iter()
        .any(|choice| same_words(choice, note.trim_end_matches('.')))
    {
        Err("the letter is one choice's, and the words are another's")
    } else if wavers || letters_in(note, asked).any(|other| !choices.contains(other)) {
        Err("the words after the letter may take it back")
    } else if note.is_empty() && choices.iter().all(|choice| names_other(choice)) {
        Err("“Other” needs some words")
    } else {
        Ok((choices, if is_pleasantry(note) { "" } else { note }))
    }
}

/// The choices whose letters stand alone. "A" before a word, and "I", are words.
fn letters_in<'a>(words: &'a str, asked: &'a Handed) -> impl Iterator<Item = &'a String> {
    let tokens: Vec<&str> = words
        .split(|c: char| c.is_whitespace() || c == '/')
        .filter(|token| !token.is_empty())
        .collect();
    let is_word = |at: usize| {
        let goes_on = tokens.get(at + 1).is_some_and(|next| {
            next.starts_with(char::is_alphanumeric) && !["is", "or", "and"].contains(next)
        });
        tokens[at].eq_ignore_ascii_case("i")
            || (tokens[at].trim_start_matches('(').eq_ignore_ascii_case("a") && goes_on)
    };
    let letters: Vec<_> = (0..tokens.len())
        .filter(|at| !is_word(*at))
        .map(|at| tokens[at].trim_matches(|c: char| !c.is_alphanumeric()))
        .collect();
    letters.into_iter().filter_map(|letter| asked.choice(letter))
}

/// How many choices stand in it as alternatives.
fn texts_in(words: &str, asked: &Handed) -> usize {
    let sides = pattern!(r"(?i) or |/").split(words);
    sides
        .filter(|side| {
            asked.question.choices.iter().any(|choice| same_words(choice, without_trimmings(side)))
        })
        .count()
}
