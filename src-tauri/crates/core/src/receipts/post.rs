//! What the receipts about one file add up to. It depends on which there are, and never on their order.

use std::collections::{HashMap, HashSet};
use std::sync::Arc;

use super::repeats::{origin, without_repeats};
use super::{Handing, Part, Person, Receipt, Signers, document_name};
use crate::journal::{Heard, Item, Line, Sender};
use crate::model::Document;
use crate::text::seal_of;

/// How many earlier receipts a new one names, so that it can be cherry-picked past them.
const NAMED: usize = 16;

#[derive(Debug, Clone)]
pub struct Letter {
    pub receipt: Arc<Receipt>,
    /// It was on this branch, and is no more.
    pub is_gone: bool,
}

/// Why the receipts cannot be taken as they are.
#[derive(Debug, Clone, PartialEq)]
pub enum Doubt {
    /// With the file's name and the cause.
    Invalid(String),
    /// Nobody's count, for this cause.
    NoSigners(String),
    /// One that was made here has not reached its branch, for this cause.
    Unpushed(String),
    Unknown {
        who: Person,
        is_own: bool,
        is_proposed: bool,
        place: String,
    },
    Gone {
        by: String,
        time: String,
        name: String,
    },
}

#[derive(Debug, Clone, Default, PartialEq)]
pub struct Post {
    pub(crate) heard: Heard,
    pub doubts: Vec<Doubt>,
    /// Who signed each receipt that holds, by their name on the list.
    pub(crate) signers: Vec<Person>,
    /// Whether a receipt from this computer would count.
    pub(crate) is_own_listed: bool,
    /// The next receipt's, with nothing said yet.
    pub(crate) next: Part,
}

/// One receipt's say on the file.
pub(super) struct Say<'a> {
    pub letter: &'a Letter,
    pub part: &'a Part,
    has_moved: bool,
}

impl Say<'_> {
    fn id(&self) -> &str {
        self.letter.receipt.id()
    }

    fn lines(&self) -> Vec<Line> {
        let named = |(at, line): (usize, &Line)| match line.id.is_empty() {
            true => Line { id: format!("{}.{at}", self.id()), ..line.clone() },
            false => line.clone(),
        };
        self.part.says.iter().filter(|_| !self.has_moved).enumerate().map(named).collect()
    }
}

/// By their ids.
pub(super) struct Says<'a>(HashMap<&'a str, Say<'a>>);

impl<'a> Says<'a> {
    pub fn about(documents: &[String], letters: &'a [Letter]) -> Self {
        let say = |letter: &'a Letter| {
            let (part, has_moved) = letter.receipt.part_about(documents)?;
            Some((letter.receipt.id(), Say { letter, part, has_moved }))
        };
        Self(letters.iter().filter_map(say).collect())
    }

    /// Oldest first.
    pub fn those(&self, applies: impl Fn(&Say) -> bool) -> Vec<&Say<'a>> {
        let mut those: Vec<_> = self.0.values().filter(|say| applies(say)).collect();
        those.sort_by_key(|say| (&say.letter.receipt.body.time, say.id()));
        those
    }

    /// The ids of all that these replace, however indirectly.
    pub fn before(&self, says: &[&Say<'a>]) -> HashSet<&'a str> {
        let mut pending: Vec<&'a Part> = says.iter().map(|say| say.part).collect();
        let mut found = HashSet::new();
        while let Some(part) = pending.pop() {
            let new = part.replaces.iter().filter(|id| found.insert(id.as_str()));
            pending.extend(new.filter_map(|id| Some(self.0.get(id.as_str())?.part)));
        }
        found
    }

    /// Those of them that none of them replaces.
    fn latest<'s>(&self, mut says: Vec<&'s Say<'a>>) -> Vec<&'s Say<'a>> {
        let replaced = self.before(&says);
        says.retain(|say| !replaced.contains(say.id()));
        says
    }

    /// A line holds unless someone who had it has left it out.
    fn merged(&self, heads: &[&Say<'a>]) -> Vec<Line> {
        let all: Vec<_> = heads.iter().map(|head| head.lines()).collect();
        let known = |(head, lines): (&&Say<'a>, &Vec<Line>)| {
            let seen =
                self.before(&[head]).into_iter().map(String::from).chain(lines.iter().map(origin));
            (seen.collect(), lines.iter().map(|line| line.id.clone()).collect())
        };
        let known: Vec<(HashSet<_>, HashSet<_>)> = heads.iter().zip(&all).map(known).collect();
        let mut lines = all.concat();
        lines.retain(|line| {
            known
                .iter()
                .all(|(seen, kept)| kept.contains(&line.id) || !seen.contains(&origin(line)))
        });
        if heads.len() > 1 { without_repeats(lines) } else { lines }
    }
}

/// One file holds one mission after another. A receipt is about this one if it has its id, its intent, or one of its answers.
fn is_about(lines: &[Line], document: Option<&Document>) -> bool {
    let Some((document, mission)) = document.and_then(|own| Some((own, own.mission.as_ref()?)))
    else {
        return true;
    };
    let own: Vec<_> =
        mission.id.iter().chain([&mission.intent]).map(|text| seal_of([&**text])).collect();
    let questions = document.by_key();
    let answers = lines.iter().filter(|line| !line.is_blank()).filter_map(Line::given);
    let mut answers =
        answers.filter_map(|given| Some((questions.get(&*given.question.key)?, given)));
    lines.iter().filter_map(Line::seal).any(|seal| own.contains(seal))
        || answers.any(|(question, given)| question.holds(given.answer.as_ref()))
}

impl Post {
    /// `was` are the paths that the file has left.
    pub fn of(
        path: &str,
        was: &[String],
        letters: &[Letter],
        signers: &Signers,
        document: Option<&Document>,
    ) -> Self {
        let documents: Vec<_> =
            [path].into_iter().chain(was.iter().map(String::as_str)).map(document_name).collect();
        let all = Says::about(&documents, letters);
        let is_listed = |say: &Say| signers.name_of(&say.letter.receipt.key).is_some();
        let is_own = |say: &Say| signers.own.as_ref() == Some(&say.letter.receipt.key);
        let listed = all.those(is_listed);
        let aside: HashSet<&str> =
            listed.iter().flat_map(|say| &say.part.sets_aside).map(String::as_str).collect();
        // A newcomer goes on from their own Send, while it waits to count.
        let is_taken = |say: &Say| is_listed(say) || (is_own(say) && !aside.contains(say.id()));
        let is_current = |say: &&Say| say.has_moved || is_about(&say.part.says, document);
        let mut heads = all.latest(all.those(is_taken));
        heads.retain(is_current);

        let vouched = all.before(&listed);
        let mut unknown =
            all.latest(all.those(|say| !is_listed(say) && (!say.letter.is_gone || is_own(say))));
        unknown.retain(|say| {
            !aside.contains(say.id()) && !vouched.contains(say.id()) && is_current(say)
        });
        let gone = heads.iter().filter(|say| say.letter.is_gone).map(|say| {
            let Receipt { name, body, .. } = &*say.letter.receipt;
            Doubt::Gone { by: body.by.clone(), time: body.time.clone(), name: name.clone() }
        });
        let mut doubts: Vec<_> =
            unknown.iter().map(|say| signers.doubt(&say.letter.receipt)).chain(gone).collect();
        doubts.dedup();

        let present = || heads.iter().filter(|say| !say.has_moved);
        // One person's Decline gives way to another's Send.
        let has = |act| present().any(|say| say.letter.receipt.body.act == act);
        let is_overtaken = has(Handing::Send) && has(Handing::Decline);
        let bodies = || {
            let all = present().map(|say| &say.letter.receipt.body);
            all.filter(|body| !(is_overtaken && body.act == Handing::Decline))
        };
        let mut lines = all.merged(&heads);
        lines.retain(|line| !(is_overtaken && line.puts_away()));
        let sender =
            bodies().next_back().filter(|_| bodies().all(|body| body.act == Handing::Send));
        let heard = Heard {
            receipts: heads.iter().map(|say| say.id().into()).collect(),
            lines,
            sender: sender.map(|body| Sender {
                by: body.by.clone(),
                time: body.time.clone(),
                order: body.order,
            }),
            is_taken_back: bodies().any(|body| body.act == Handing::TakeBack),
            ..Heard::default()
        };
        let mut named = HashSet::new();
        let earlier = present().flat_map(|say| &say.part.replaces).filter(|id| named.insert(*id));
        let next = Part {
            path: path.into(),
            was: was.into(),
            replaces: present()
                .map(|say| say.id().into())
                .chain(earlier.take(NAMED).cloned())
                .collect(),
            sets_aside: unknown
                .iter()
                .filter(|say| !is_own(say))
                .map(|say| say.id().into())
                .collect(),
            says: Vec::new(),
        };
        let person = |say: &&Say| {
            let key = say.letter.receipt.key.clone();
            Some(Person { name: signers.name_of(&key)?.clone(), key })
        };
        let is_own_listed = signers.own.as_ref().is_some_and(|own| signers.name_of(own).is_some());
        Self {
            heard,
            doubts,
            signers: heads.iter().filter_map(person).collect(),
            is_own_listed,
            next,
        }
    }

    /// Where the receipts that hold say that the file was before.
    pub fn former_paths(&self, letters: &[Letter]) -> Vec<String> {
        let all = Says::about(&[document_name(&self.next.path)], letters);
        let heads = self.heard.receipts.iter().filter_map(|id| all.0.get(id.as_str()));
        heads.filter(|say| !say.has_moved).flat_map(|say| say.part.was.clone()).collect()
    }

    /// Where they say that it has gone.
    pub fn later_paths(&self, letters: &[Letter]) -> Vec<String> {
        let all = Says::about(&[document_name(&self.next.path)], letters);
        let heads = self.heard.receipts.iter().filter_map(|id| all.0.get(id.as_str()));
        heads.filter(|say| say.has_moved).map(|say| say.part.path.clone()).collect()
    }

    /// Whether what is heard is also what every other clone hears.
    pub(crate) fn counts(&self) -> bool {
        !self.doubts.iter().any(|doubt| {
            matches!(
                doubt,
                Doubt::Gone { .. } | Doubt::NoSigners(_) | Doubt::Unknown { is_own: true, .. }
            )
        })
    }

    pub fn path(&self) -> &str {
        &self.next.path
    }

    /// The paths that the file has left, and whose receipts it has taken over.
    pub fn was(&self) -> &[String] {
        &self.next.was
    }

    pub fn says_nothing(&self) -> bool {
        self.heard.lines.is_empty()
    }

    /// Whether the person must hear of it if the file is deleted.
    pub fn misses_its_file(&self) -> bool {
        let matters = |line: &Line| match &line.item {
            Item::Word(crate::journal::Says::Guards(_)) | Item::Decision(_) => true,
            _ => line.given().is_some() && !line.is_blank(),
        };
        self.heard.lines.iter().any(matters)
    }

    /// The next receipt's part, where that takes back or declines. It tells nothing new but `more`.
    pub(crate) fn withheld(&self, more: Option<Line>) -> Part {
        let kept = self.heard.lines.iter().filter(|line| !line.puts_away()).cloned();
        Part { says: kept.chain(more).collect(), sets_aside: Vec::new(), ..self.next.clone() }
    }
}

impl Signers {
    fn doubt(&self, receipt: &Receipt) -> Doubt {
        let unknown = || Doubt::Unknown {
            who: Person::new(&receipt.body.by, receipt.key.clone()),
            is_own: self.own.as_ref() == Some(&receipt.key),
            is_proposed: self.proposed.iter().any(|person| person.key == receipt.key),
            place: self.place.clone(),
        };
        self.problem.clone().map_or_else(unknown, Doubt::NoSigners)
    }
}
