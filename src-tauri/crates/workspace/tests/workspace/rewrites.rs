//! The promise, under random sequences of what people and agents do: after every step, each
//! acknowledged answer is in the file or is reported, as the word of whoever gave it. None stands
//! under another question, and none counts as sent that was not.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use clarify_core::autofill::AutofillOptions;
use clarify_core::check::BlockerCode;
use clarify_core::colleagues::Receiving;
use clarify_core::journal::{Recovery, Resolution};
use clarify_core::{AnswerContent, AnswerSource, ParsedFile, QuestionContent};
use clarify_workspace::documents::Documents;
use clarify_workspace::{AnswerRequest, HandingOff, Project};
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed, TestRunner};
use serde_json::json;

use crate::memory::Memory;
use crate::sandbox::Sandbox;

const TOPICS: [&str; 5] = ["otters", "herons", "badgers", "lizards", "weasels"];
const FORMATS: [&str; 4] =
    ["clarifications.md", "clarifications.json", "aidlc-docs/questions.md", ".mission/mission.md"];

#[derive(Debug, Clone)]
enum Step {
    Answer { question: usize, choice: usize, has_note: bool },
    Clear(usize),
    Autofill,
    Undo,
    Redo,
    Restore,
    Dismiss(usize),
    Place(usize),
    AgentReads,
    StaleRewrite,
    Renumber(usize),
    Reorder(usize),
    Reword(usize),
    Rewrap,
    Truncate(usize),
    Restart,
    Move { is_rewritten: bool },
    Copy,
    EditByHand { question: usize, choice: usize },
    Restyle,
    Send,
    TakeBack,
    AskColleague { question: usize, choice: usize },
    GoOverToJson,
    SwitchBranch,
    SetClockBack,
    ChangePerson,
}

fn step() -> impl Strategy<Value = Step> {
    let simple = [
        Step::Autofill,
        Step::Undo,
        Step::Redo,
        Step::Restore,
        Step::AgentReads,
        Step::StaleRewrite,
        Step::Rewrap,
        Step::Restart,
        Step::Copy,
        Step::Restyle,
    ];
    prop_oneof![
        5 => (0..5usize, 0..3usize, any::<bool>()).prop_map(|(question, choice, has_note)| Step::Answer { question, choice, has_note }),
        1 => any::<bool>().prop_map(|is_rewritten| Step::Move { is_rewritten }),
        2 => (0..5usize, 0..3usize).prop_map(|(question, choice)| Step::EditByHand { question, choice }),
        10 => prop::sample::select(simple.to_vec()),
        1 => (0..5usize).prop_map(Step::Clear),
        1 => (1..5usize).prop_map(Step::Renumber),
        1 => (0..5usize).prop_map(Step::Reorder),
        2 => (0..5usize).prop_map(Step::Reword),
        4 => prop::sample::select(vec![Step::Undo, Step::Redo]),
        5 => prop::sample::select(vec![Step::Send, Step::Send, Step::TakeBack, Step::GoOverToJson, Step::SwitchBranch, Step::SwitchBranch, Step::SetClockBack, Step::ChangePerson]),
        2 => (0..5usize, 0..3usize).prop_map(|(question, choice)| Step::AskColleague { question, choice }),
        2 => (0..5usize).prop_map(Step::Dismiss),
        2 => (0..5usize).prop_map(Step::Place),
        1 => (0..100usize).prop_map(Step::Truncate),
    ]
}

/// A question as the agent holds it. Its text, choices and notes all name its topic.
struct Draft {
    topic: &'static str,
    wording: usize,
    choices: Vec<String>,
}

/// Identifies a question here, by other means than the keys under test.
fn content(asked: &QuestionContent) -> String {
    let mut choices = asked.choices.clone();
    choices.sort();
    format!("{} {} {choices:?}", asked.title, asked.text)
        .replace(['_', '*'], "")
        .split_whitespace()
        .collect()
}

fn words(reply: &Option<AnswerContent>) -> Option<String> {
    reply.as_ref().map(|reply| reply.in_words().replace(['_', '*', ' '], ""))
}

type Acknowledged = BTreeMap<String, Option<AnswerContent>>;

struct World {
    sandbox: Sandbox,
    memory: Arc<Memory>,
    /// How often each kind of step had an effect.
    effects: BTreeMap<&'static str, usize>,
    name: &'static str,
    moves: usize,
    drafts: Vec<Draft>,
    gap: &'static str,
    agents_copy: Vec<u8>,
    acknowledged: Acknowledged,
    /// The step that undid something, and what a redo right after it must bring back.
    just_undone: Option<(usize, Acknowledged)>,
    person: String,
    /// By question and answer, all who have given it.
    authors: BTreeMap<(String, Option<String>), BTreeSet<String>>,
    /// By question, the answer that was handed over.
    sent: BTreeMap<String, Option<String>>,
    /// What was acknowledged on the other branch, and is in its commit.
    elsewhere: Acknowledged,
}

impl World {
    fn new(name: &'static str) -> Self {
        let draft = |topic| Draft {
            topic,
            wording: 0,
            choices: ["few", "many", "all"].map(|size| format!("{size} {topic}")).into(),
        };
        let mut world = Self {
            sandbox: Sandbox::new(),
            memory: Arc::default(),
            effects: BTreeMap::new(),
            name,
            moves: 0,
            drafts: TOPICS.map(draft).into(),
            gap: " ",
            agents_copy: Vec::new(),
            acknowledged: BTreeMap::new(),
            just_undone: None,
            person: String::new(),
            authors: BTreeMap::new(),
            sent: BTreeMap::new(),
            elsewhere: BTreeMap::new(),
        };
        world.become_person("Dana".into());
        world.agents_copy = world.blank_file().into_bytes();
        world.write(&world.agents_copy);
        world
    }

    fn path(&self) -> PathBuf {
        PathBuf::from(format!("/project-{}", self.moves)).join(self.name)
    }

    fn bytes(&self) -> Vec<u8> {
        self.memory.read(&self.path()).unwrap()
    }

    fn write(&self, bytes: &[u8]) {
        self.memory.write(self.path(), bytes);
    }

    fn count(&mut self, effect: &'static str) {
        *self.effects.entry(effect).or_default() += 1;
    }

    fn project_of(&self, path: &Path) -> Project {
        crate::workspace(&self.sandbox)
            .with_documents(self.memory.clone())
            .project_of(path)
            .unwrap()
            .0
    }

    fn project(&self) -> Project {
        self.project_of(&self.path())
    }

    fn losses(&self) -> usize {
        self.project().view().files.questions[0].recovery.losses().count()
    }

    fn file(&self) -> Option<ParsedFile> {
        ParsedFile::read(self.bytes()).ok()
    }

    fn blank_file(&self) -> String {
        let numbered = self.drafts.iter().zip(1..).map(|(draft, n)| {
            let text = format!("How *many*{}{} in draft {}?", self.gap, draft.topic, draft.wording);
            let listed = |mark: &str| draft.choices.iter().zip('A'..).map(|(c, letter)| format!("{}{c}\n", mark.replace('A', &letter.to_string()))).collect::<String>();
            match FORMATS.iter().position(|format| *format == self.name) {
                Some(0) => format!("### Q{n}: Count\n{text}\n\n{}\n**Recommendation:** B\n\n**Answer:**\n\n", listed("A. ")),
                Some(1) => json!({ "id": format!("Q{n}"), "title": "Count", "text": text, "choices": draft.choices, "recommendation": "B" }).to_string(),
                Some(2) => format!("## Question {n}\n{text}\n\n{}\n**Recommendation:** B\n\n[Answer]:\n\n", listed("A) ")),
                _ => format!("{n}. [HELPFUL] {}\n{}   **Recommendation:** B\n", text.replace('\n', "\n   "), listed("   A. ")),
            }
        });
        let parts: Vec<String> = numbered.collect();
        match FORMATS.iter().position(|format| *format == self.name) {
            Some(1) => format!(r#"{{"sections": [{{"questions": [{}]}}]}}"#, parts.join(",\n")),
            Some(3) => {
                format!("# MISSION\nstatus: clarifying\n## NEED_CLARIFICATION\n{}", parts.concat())
            }
            _ => parts.concat(),
        }
    }

    /// Writes the agent's questions anew. With `keeps_answers`, it copies those that it recognises.
    fn rewrite(&self, keeps_answers: bool) {
        let (old, new) =
            (self.file().filter(|_| keeps_answers), ParsedFile::read(self.blank_file()).unwrap());
        let old: BTreeMap<_, _> = old
            .iter()
            .flat_map(|old| old.document.questions())
            .map(|q| (content(&q.asked()), q.reply()))
            .collect();
        let copied = new.document.questions().filter_map(|q| {
            Some((
                q.key.as_str(),
                Some(q.answer_for(old.get(&content(&q.asked()))?.as_ref()?, AnswerSource::File)),
            ))
        });
        self.write(new.with_answers(&copied.collect::<Vec<_>>()).unwrap().bytes());
    }

    /// Takes what the file now says about these questions as acknowledged.
    fn acknowledge(&mut self, keys: Vec<String>, by: Option<String>) {
        for key in keys {
            let question = self.file().unwrap().document.question(&key).unwrap().clone();
            let given = (content(&question.asked()), words(&question.reply()));
            self.authors.entry(given).or_default().extend(by.clone());
            self.acknowledged.insert(content(&question.asked()), question.reply());
        }
    }

    fn become_person(&mut self, name: String) {
        self.sandbox.write(
            self.sandbox.data_dir().join("settings.json"),
            json!({ "name": name }).to_string(),
        );
        self.person = crate::workspace(&self.sandbox).settings().unwrap().name;
    }

    fn answers_in_file(&self) -> BTreeMap<String, Option<String>> {
        let file = self.file();
        let questions = file.iter().flat_map(|file| file.document.questions());
        questions.map(|question| (content(&question.asked()), words(&question.reply()))).collect()
    }

    /// Commits the file, and checks the other branch out. The first time, that is made from this one.
    fn switch_branch(&mut self) {
        let in_file = self.answers_in_file();
        self.acknowledged.retain(|question, reply| in_file.get(question) == Some(&words(reply)));
        let memory = Arc::clone(&self.memory);
        let [own, other] = &mut *memory.branches.lock().unwrap();
        own.push(self.bytes());
        if other.is_empty() {
            (*other, self.elsewhere) = (own.clone(), self.acknowledged.clone());
        }
        // A later word that no commit holds, or that both once did, counts on either branch.
        self.elsewhere.retain(|question, there| {
            let here = self.acknowledged.get(question);
            here.is_some_and(|here| {
                here == there || here.iter().any(|reply| !reply.text.is_empty())
            })
        });
        std::mem::swap(own, other);
        std::mem::swap(&mut self.acknowledged, &mut self.elsewhere);
        self.write(own.last().unwrap());
        self.just_undone = None;
    }

    fn take(&mut self, step: &Step, number: usize) {
        let (project, path) = (self.project(), self.path());
        let asked = |at: usize| {
            self.file().and_then(|file| file.document.questions().nth(at).map(|q| q.asked()))
        };
        let is_harmless = matches!(
            step,
            Step::Move { is_rewritten: false }
                | Step::Copy
                | Step::Restyle
                | Step::Restart
                | Step::SetClockBack
                | Step::Send
        );
        let losses = is_harmless.then(|| self.losses());
        match *step {
            Step::Move { is_rewritten } => {
                let bytes = if is_rewritten { self.agents_copy.clone() } else { self.bytes() };
                [path.with_extension("md"), path].iter().for_each(|path| self.memory.remove(path));
                self.moves += 1;
                self.write(&bytes);
                self.count("move");
            }
            Step::Copy => {
                let copy = Path::new(&format!("/copy-{number}")).join(self.name);
                self.memory.write(&copy, &*self.agents_copy);
                assert_eq!(
                    self.project_of(&copy).view().files.questions[0].recovery.losses().count(),
                    0
                );
            }
            Step::EditByHand { question, choice } => {
                let Some((file, asked)) = self
                    .file()
                    .zip(asked(question))
                    .filter(|(_, asked)| choice < asked.choices.len())
                else {
                    return;
                };
                let typed = AnswerContent {
                    choices: vec![asked.choices[choice].clone()],
                    text: String::new(),
                };
                let answer = file
                    .document
                    .question(&asked.key)
                    .unwrap()
                    .answer_for(&typed, AnswerSource::File);
                let Ok(edited) = file.with_answers(&[(&asked.key, Some(answer))]) else { return };
                self.write(edited.bytes());
                let history = project.history(&path).unwrap();
                assert!(
                    history.iter().any(|entry| words(&entry.answer) == words(&Some(typed.clone()))),
                    "{typed:?} is not on record"
                );
                self.count("edit");
            }
            Step::Restyle => {
                let Ok(text) = String::from_utf8(self.bytes()) else { return };
                let words = TOPICS.iter().chain(&["many"]);
                self.write(
                    words
                        .fold(text, |text, word| {
                            text.replace(&format!("*{word}*"), &format!("_{word}_"))
                        })
                        .as_bytes(),
                );
                self.count("restyle");
            }
            Step::Answer { question, choice, has_note } => {
                let Some(asked) = asked(question) else { return };
                let topic =
                    TOPICS.iter().find(|topic| asked.text.contains(*topic)).unwrap_or(&"nothing");
                let choices: Vec<_> = asked.choices.get(choice).cloned().into_iter().collect();
                let text = if has_note || choices.is_empty() {
                    format!("note {number} on *{topic}*")
                } else {
                    String::new()
                };
                let reply = AnswerContent { choices, text };
                if project
                    .answer_seen(
                        &path,
                        &asked,
                        &AnswerRequest::Reply { reply: reply.clone(), edited: None },
                    )
                    .is_ok()
                {
                    self.acknowledge(vec![asked.key.clone()], Some(self.person.clone()));
                    self.acknowledged.insert(content(&asked), Some(reply));
                }
            }
            Step::Clear(question) => {
                let cleared = asked(question).filter(|asked| {
                    project.answer_seen(&path, asked, &AnswerRequest::Clear).is_ok()
                });
                self.acknowledged.extend(cleared.map(|asked| (content(&asked), None)));
            }
            Step::Autofill => {
                let filled =
                    project.autofill(&path, AutofillOptions::default()).unwrap_or_default().filled;
                let before = self.acknowledged.clone();
                self.acknowledge(
                    filled.into_iter().map(|filled| filled.key).collect(),
                    Some(self.person.clone()),
                );
                assert!(
                    before.iter().all(|(question, reply)| reply.is_none()
                        || self.acknowledged[question] == *reply),
                    "autofill replaced an answer"
                );
            }
            Step::Undo => {
                let before = self.acknowledged.clone();
                let Ok(undone) = project.undo(&path) else { return };
                // What comes back may be someone else's answer, which nobody acknowledged.
                undone.iter().for_each(|asked| drop(self.acknowledged.remove(&content(asked))));
                self.just_undone = Some((number, before));
                self.count("undo");
            }
            Step::Redo => {
                let Ok(redone) = project.redo(&path) else { return };
                let right_after = self.just_undone.take().filter(|(at, _)| at + 1 == number);
                redone.iter().for_each(|asked| drop(self.acknowledged.remove(&content(asked))));
                if let Some((_, before)) = right_after {
                    self.acknowledged = before;
                    self.count("redo");
                }
            }
            Step::Dismiss(nth) => {
                let recovery = project.view().files.questions.remove(0).recovery;
                let Some(loss) = Vec::from_iter(recovery.losses()).into_iter().cycle().nth(nth)
                else {
                    return;
                };
                let question = Some(loss.question.key.clone());
                project.restore(&path, &Resolution::Dismiss { question }, false).unwrap();
                // An answer that was only found can follow the one in the file, which now holds.
                let left = project.view().files.questions.remove(0).recovery;
                let given = |all: &Recovery| {
                    all.losses().filter(|each| each.source != AnswerSource::File).count()
                };
                assert!(left.losses().count() < recovery.losses().count());
                assert_eq!(
                    given(&left) + usize::from(loss.source != AnswerSource::File),
                    given(&recovery)
                );
                self.acknowledged.remove(&content(&loss.question));
                self.count("dismiss");
            }
            Step::Place(nth) => {
                let recovery = project.view().files.questions.remove(0).recovery;
                let Some(loss) = recovery.unmatched.iter().cycle().nth(nth) else { return };
                let Some(topic) = TOPICS.iter().find(|topic| loss.question.text.contains(*topic))
                else {
                    return;
                };
                let fits = |asked: &QuestionContent| {
                    asked.text.contains(topic) && asked.choices.len() == 3
                };
                let Some(target) = (0..5).filter_map(asked).find(fits) else { return };
                let place = Resolution::Place {
                    question: loss.question.key.clone(),
                    target: target.key.clone(),
                };
                if project.restore(&path, &place, false).is_ok() {
                    self.acknowledged.remove(&content(&loss.question));
                    self.acknowledge(vec![target.key.clone()], loss.by.clone());
                    let placed = self.acknowledged[&content(&target)].clone();
                    // A cut can leave a choice with no words.
                    assert_eq!(words(&placed).unwrap_or_default(), words(&loss.mine).unwrap());
                    // One that was only found can still be edited with no alarm.
                    if loss.source == AnswerSource::File {
                        self.acknowledged.remove(&content(&target));
                    }
                    self.count("place");
                }
            }
            Step::Restore => {
                if project.restore(&path, &Resolution::Restore, false).is_ok() {
                    assert_eq!(project.view().files.questions[0].recovery.dropped, []);
                }
            }
            Step::Send => {
                if project.send(None).is_ok() {
                    let in_file = self.answers_in_file();
                    self.sent.extend(in_file);
                    let document = project.view().files.questions.remove(0).document.unwrap();
                    assert!(document.questions().all(|question| question.sent));
                    self.count("send");
                }
            }
            Step::TakeBack => {
                if project.take_back().is_ok() {
                    self.sent.clear();
                    self.count("take back");
                }
            }
            Step::AskColleague { question, choice } => {
                let Some(asked) = asked(question).filter(|asked| asked.choices.len() == 3) else {
                    return;
                };
                let handing = HandingOff {
                    to: "Sam".into(),
                    questions: vec![asked.key.clone()],
                    ..HandingOff::default()
                };
                let Ok(handed) = project.hand_off(&path, &handing) else { return };
                let text = format!("{}: {}", asked.id, ["A", "B", "C"][choice]);
                let reply = Receiving { text, handoff: Some(handed.code), ..Receiving::default() };
                if project
                    .receive(&path, &reply)
                    .is_ok_and(|receipt| receipt.placed.len() + receipt.replaced.len() > 0)
                {
                    self.acknowledge(vec![asked.key], Some("Sam".into()));
                    self.count("reply");
                }
            }
            Step::GoOverToJson
                if self.name == FORMATS[0]
                    && self.memory.branches.lock().unwrap()[0].is_empty() =>
            {
                let markdown = self.bytes();
                self.name = FORMATS[1];
                self.write(&markdown);
                self.rewrite(number.is_multiple_of(2));
                self.agents_copy = self.bytes();
                self.count("twin");
            }
            Step::GoOverToJson => {}
            Step::SwitchBranch => {
                self.switch_branch();
                self.count("switch");
            }
            // All that a clock decides is the counter's floor, so one that was ahead has left it high.
            Step::SetClockBack => {
                let counter = self.sandbox.data_dir().join("order");
                let last = std::fs::read(&counter)
                    .map_or(0, |bytes| u64::from_be_bytes(bytes.try_into().unwrap()));
                self.sandbox.write(counter, (last + 3_600_000_000).to_be_bytes());
            }
            Step::ChangePerson => self.become_person(format!("Person {number}")),
            Step::AgentReads => self.agents_copy = self.bytes(),
            Step::StaleRewrite => self.write(&self.agents_copy),
            Step::Truncate(percent) => {
                let bytes = self.bytes();
                self.write(&bytes[..bytes.len() * percent / 100]);
            }
            // Nothing outlives a call but the journal and its cache, so a restart can lose only that.
            Step::Restart => self
                .sandbox
                .journals()
                .iter()
                .for_each(|journal| drop(std::fs::remove_file(journal.with_extension("cache")))),
            Step::Renumber(by) => self.drafts.rotate_left(by),
            Step::Reorder(question) => self.drafts[question].choices.rotate_left(1),
            Step::Reword(question) => self.drafts[question].wording += 1,
            Step::Rewrap => self.gap = if self.gap == " " { "\n" } else { " " },
        }
        if matches!(step, Step::Renumber(_) | Step::Reorder(_) | Step::Reword(_) | Step::Rewrap) {
            self.rewrite(number.is_multiple_of(2));
        }
        assert!(losses.is_none_or(|before| self.losses() == before), "{step:?} changed the alarms");
    }

    fn check(&self) {
        let view = self.project().view();
        let file = &view.files.questions[0];
        let Some(document) = &file.document else {
            return assert!(!view.check.ready && file.problem.is_some());
        };
        // A cut within a character leaves no UTF-8, and nothing is compared until that is mended.
        if document.undecodable.is_some() {
            return assert_eq!(view.check.blockers[0].code, BlockerCode::GuardUnknown);
        }
        for (question, reply) in self.acknowledged.iter().filter(|(_, reply)| reply.is_some()) {
            let is_in_file = document
                .questions()
                .any(|q| content(&q.asked()) == *question && words(&q.reply()) == words(reply));
            let is_reported = file.recovery.losses().any(|loss| {
                content(&loss.question) == *question && words(&loss.mine) == words(reply)
            });
            // A cut can leave a `*` that is no emphasis, which `words` overlooks.
            let stars = |answer: &Option<AnswerContent>| {
                answer.clone().unwrap_or_default().in_words().matches(['*', '_']).count()
            };
            let has_stump = file.recovery.losses().any(|loss| {
                words(&loss.mine) == words(&loss.theirs) && stars(&loss.mine) != stars(&loss.theirs)
            });
            assert!(
                is_in_file != is_reported || (is_reported && has_stump),
                "{question}: {reply:?} in the file: {is_in_file}, reported: {is_reported}"
            );
            assert!(
                is_in_file
                    || view.check.blockers.iter().any(|b| b.code == BlockerCode::AnswersLost)
            );
        }
        let has_branches = !self.memory.branches.lock().unwrap()[0].is_empty();
        for question in document.questions() {
            let given = (content(&question.asked()), words(&question.reply()));
            assert!(
                !question.sent || self.sent.get(&given.0) == Some(&given.1),
                "{given:?} was not sent"
            );
            let is_acknowledged =
                self.acknowledged.get(&given.0).is_some_and(|reply| words(reply) == given.1);
            match question.answer.as_ref().map(|answer| &answer.by) {
                Some(Some(by)) => {
                    assert!(
                        self.authors.get(&given).is_some_and(|all| all.contains(by)),
                        "{by} never said {given:?}"
                    );
                }
                // On another branch it may have been dismissed, and after a cut it may be reported.
                Some(None) => {
                    assert!(
                        !is_acknowledged || has_branches || question.needs_attention,
                        "{given:?} has lost its author"
                    )
                }
                None => {}
            }
            let words = question.reply().unwrap_or_default().in_words();
            assert!(
                TOPICS.iter().all(|topic| !words.contains(topic) || question.text.contains(topic)),
                "{words} under {}",
                question.text
            );
        }
    }
}

#[test]
fn no_acknowledged_answer_is_lost_or_misplaced() {
    let setting =
        |name, usual: u32| std::env::var(name).map_or(usual, |value| value.parse().unwrap());
    let config = Config {
        cases: setting("CLARIFY_RUNS", 160),
        rng_seed: RngSeed::Fixed(setting("CLARIFY_SEED", 11).into()),
        failure_persistence: None,
        ..Config::default()
    };
    let effects = std::cell::RefCell::new(BTreeMap::<_, usize>::new());
    let runs = (prop::sample::select(FORMATS.to_vec()), prop::collection::vec(step(), 1..40));
    let result = TestRunner::new(config).run(&runs, |(format, steps)| {
        let mut world = World::new(format);
        for (number, step) in steps.iter().enumerate() {
            world.take(step, number);
            world.check();
            world.count("step");
        }
        world
            .effects
            .into_iter()
            .for_each(|(kind, n)| *effects.borrow_mut().entry(kind).or_default() += n);
        Ok(())
    });
    result.unwrap();
    let effects = effects.into_inner();
    println!("{effects:?}");
    for kind in [
        "undo",
        "redo",
        "dismiss",
        "place",
        "move",
        "edit",
        "restyle",
        "send",
        "take back",
        "reply",
        "twin",
        "switch",
    ] {
        assert!(effects.get(kind) >= Some(&5), "too few steps had an effect: {effects:?}");
    }
}

/// What only long runs found.
#[test]
fn known_sequences() {
    use Step::*;
    let answer = |question, has_note| Answer { question, choice: 0, has_note };
    let sequences = [
        (0, vec![answer(1, false), SwitchBranch, answer(1, true), Restyle, SwitchBranch, Restore]),
        (
            0,
            vec![
                EditByHand { question: 4, choice: 1 },
                AskColleague { question: 4, choice: 0 },
                Place(0),
                Reorder(0),
                SwitchBranch,
                Renumber(4),
                EditByHand { question: 0, choice: 0 },
                SwitchBranch,
                answer(4, false),
                Restyle,
                Undo,
                SwitchBranch,
                answer(0, false),
            ],
        ),
        (3, vec![answer(4, true), Truncate(97), Send]),
        (
            3,
            vec![
                Answer { question: 3, choice: 2, has_note: false },
                answer(0, false),
                Truncate(77),
                Restore,
            ],
        ),
        (
            0,
            vec![
                answer(0, false),
                answer(0, false),
                answer(0, false),
                Undo,
                answer(4, false),
                Dismiss(0),
                Restyle,
                SwitchBranch,
                AskColleague { question: 3, choice: 2 },
                Reorder(0),
                answer(0, false),
                answer(0, false),
                Reorder(0),
                answer(0, false),
                answer(0, false),
                answer(0, false),
                EditByHand { question: 3, choice: 0 },
                Undo,
                Renumber(4),
                answer(0, false),
                SwitchBranch,
                Autofill,
                Dismiss(0),
                answer(0, false),
                Undo,
                Dismiss(0),
                Dismiss(0),
                StaleRewrite,
                SwitchBranch,
                Send,
                EditByHand { question: 0, choice: 0 },
                Move { is_rewritten: false },
                Reword(0),
                Undo,
                Reorder(0),
                Clear(0),
                Restyle,
            ],
        ),
        (
            2,
            vec![
                Answer { question: 3, choice: 2, has_note: false },
                Redo,
                Reword(4),
                StaleRewrite,
                answer(3, false),
                AskColleague { question: 4, choice: 1 },
                Answer { question: 3, choice: 2, has_note: true },
                Dismiss(3),
                AgentReads,
                EditByHand { question: 3, choice: 0 },
                EditByHand { question: 3, choice: 0 },
                answer(0, true),
                Restyle,
                Rewrap,
                Copy,
                EditByHand { question: 4, choice: 1 },
                Answer { question: 3, choice: 2, has_note: false },
                Reorder(0),
                Redo,
                Place(0),
                Move { is_rewritten: true },
                Undo,
                Answer { question: 1, choice: 2, has_note: false },
                Place(1),
                Reorder(4),
                TakeBack,
                Dismiss(4),
                Dismiss(1),
                Answer { question: 2, choice: 1, has_note: false },
                answer(1, true),
                Undo,
                Place(4),
                SetClockBack,
                Clear(1),
                answer(2, false),
                Restore,
                Place(2),
            ],
        ),
    ];
    for (format, steps) in sequences {
        let mut world = World::new(FORMATS[format]);
        for (number, step) in steps.iter().enumerate() {
            world.take(step, number);
            world.check();
        }
    }
}
