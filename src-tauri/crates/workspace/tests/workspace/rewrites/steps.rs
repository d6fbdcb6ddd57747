//! What people and agents do.

use super::*;

#[derive(Debug, Clone)]
pub(super) enum Step {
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

pub(super) fn step() -> impl Strategy<Value = Step> {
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

impl World {
    pub(super) fn take(&mut self, step: &Step, number: usize) {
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
}
