//! The promise, under random sequences of what people and agents do: after every step, each
//! acknowledged answer is in the file or is reported, as the word of whoever gave it. None stands
//! under another question, and none counts as sent that was not.

mod known;
mod promise;
mod steps;
mod world;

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

use steps::{Step, step};

const TOPICS: [&str; 5] = ["otters", "herons", "badgers", "lizards", "weasels"];
const FORMATS: [&str; 4] =
    ["clarifications.md", "clarifications.json", "aidlc-docs/questions.md", ".mission/mission.md"];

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
