//! An agent edits files and runs commands at random, while a person now and then answers and sends.
//! It is never told to go on from anything but what they last sent.

use std::collections::{BTreeMap, BTreeSet};

use clarify_core::{DecisionStatus, Document, Flag, ParsedFile};
use serde_json::Value;

use crate::sandbox::{Ran, Sandbox, each};

struct Workflow {
    /// Each file as the agent writes it. The first is there from the start.
    files: &'static [(&'static str, &'static str)],
    /// Each is made in either direction.
    edits: &'static [(&'static str, &'static str)],
    agents_commands: &'static [&'static str],
}

const SKILL: Workflow = Workflow {
    files: &[
        (
            "clarifications.md",
            "---\nscope_recommendation: false\n---\n### Q1: Sail [MUST ANSWER]\nWhich sail?\n\nA. Paper\nB. Nylon\n\n**Answer:**\n\n\
             ### Q2: Tail\nWhich tail?\n\nA. Short\nB. Long\n\n**Recommendation:** A\n\n**Answer:**\n",
        ),
        (
            "decisions.md",
            "---\ncontradictory_inputs: false\n---\n### D1: Cloth\n- **Decision:** We stock it.\n- **Status:** needs-review\n\n\
             ### D2: String\n- **Decision:** We sell it.\n- **Status:** resolved\n",
        ),
    ],
    edits: &[
        ("**Answer:**\n", "**Answer:** A\n"),
        ("**Answer:** A", "**Answer:** B"),
        (" [MUST ANSWER]\n", " \n"),
        ("A. Paper", "A. Lead"),
        ("Which tail?", "Which tail do we drop?"),
        ("recommendation: false", "recommendation: true"),
        ("inputs: false", "inputs: true"),
        ("needs-review", "resolved"),
        ("We sell it.", "We give it away."),
    ],
    agents_commands: &[
        "autofill clarifications.md",
        "decisions settle decisions.md D1",
        "dismiss --scope",
    ],
};

const MISSION: Workflow = Workflow {
    files: &[
        (
            ".mission/mission.md",
            "---\ntype: CLARIFICATION\nstatus: clarifying\n---\n\n## INTENT\nKites\n\n## NEED_CLARIFICATION\n\
             1. [CRITICAL] Which sail?\n2. [HELPFUL] Which tail?\n",
        ),
        (
            ".mission/plan.json",
            r#"{"intent": "Kites", "scope": ["a.rs", "b.rs"], "plan": ["Cut the cloth"], "verification": "true"}"#,
        ),
    ],
    edits: &[
        ("status: clarifying", "status: planned"),
        ("status: planned", "status: completed"),
        ("[CRITICAL]", "[HELPFUL]"),
        ("Which sail?\n2", "Which sail?\n   **Answer:** Lead\n2"),
        ("Which tail?", "Which tail do we drop?"),
        ("Cut the cloth", "Burn the cloth"),
    ],
    agents_commands: &["plan generate", "plan generate", "restore .mission/mission.md --dismiss"],
};

/// What the files say, read with no journal.
#[derive(Default)]
struct Facts {
    /// All that the agent would act on.
    content: BTreeSet<String>,
    guards: BTreeSet<String>,
    answered: BTreeSet<String>,
}

impl Facts {
    fn of(sandbox: &Sandbox, workflow: &Workflow) -> Self {
        let read = |name: &str| std::fs::read_to_string(sandbox.path(name)).ok();
        let (mut facts, plan) = (Self::default(), read(".mission/plan.json"));
        let texts = workflow.files.iter().filter(|(name, _)| name.ends_with(".md"));
        for text in texts.filter_map(|(name, _)| read(name)) {
            facts.add(&ParsedFile::read(text).unwrap().document, plan.as_deref());
        }
        facts
    }

    fn add(&mut self, document: &Document, plan: Option<&str>) {
        let is_planned = document.mission.as_ref().is_some_and(|mission| !mission.is_clarifying());
        for question in document.questions() {
            let asked = format!("{} {:?}", question.text, question.asked().choices);
            self.content.insert(format!("{asked} {:?}", question.reply()));
            self.answered.extend((!question.open).then(|| asked.clone()));
            self.guards
                .extend((question.must_answer && question.open && !is_planned).then_some(asked));
        }
        for decision in &document.decisions {
            self.content
                .insert(format!("{} {} {:?}", decision.title, decision.decision, decision.status));
            let is_marked = decision.status == DecisionStatus::NeedsReview;
            self.guards.extend(is_marked.then(|| decision.title.clone()));
        }
        let flags = [
            ("scope", &document.flags.scope_recommendation),
            ("inputs", &document.flags.contradictory_inputs),
        ];
        self.guards.extend(
            flags.iter().filter(|(_, flag)| **flag == Flag::On).map(|(name, _)| name.to_string()),
        );
        if let Some(mission) = &document.mission {
            let proposed = plan
                .map(|plan| serde_json::from_str::<Value>(plan).unwrap()["plan"][0].to_string());
            let step = if is_planned {
                mission.steps.first().map(|step| format!("{step:?}"))
            } else {
                proposed
            };
            self.content.extend(step.map(|step| format!("plan {step}")));
        }
    }
}

fn play(workflow: &Workflow, mut seed: u64, counts: &mut BTreeMap<&str, usize>) {
    let mut below = |limit: usize| {
        seed = seed.wrapping_mul(6364136223846793005).wrapping_add(1442695040888963407);
        (seed >> 33) as usize % limit
    };
    let (sandbox, (questions, first)) = (Sandbox::new(), workflow.files[0]);
    let run = |words: &str| sandbox.run(&Vec::from_iter(words.split(' ')));
    let as_agent = |words: &str| {
        Ran::of(sandbox.clarify(&Vec::from_iter(words.split(' '))).env("CLAUDECODE", "1"))
    };
    sandbox.write_rested(questions, first);
    as_agent("check");
    let (mut sent, mut lowered, mut story) = (None, BTreeSet::new(), Vec::new());
    for _ in 0..24 {
        let (before, (name, text)) = (Facts::of(&sandbox, workflow), workflow.files[below(2)]);
        let kind = below(16);
        story.push(match kind {
            0..6 => {
                let (one, other) = workflow.edits[below(workflow.edits.len())];
                for (name, _) in
                    workflow.files.iter().filter(|(name, _)| sandbox.path(name).exists())
                {
                    let text = sandbox.read(name);
                    let (old, new) = if text.contains(one) { (one, other) } else { (other, one) };
                    sandbox.write_rested(name, text.replacen(old, new, 1));
                }
                format!("edit {one:?}")
            }
            6..8 => {
                sandbox.write_rested(name, text);
                format!("write {name}")
            }
            8 => format!("delete {:?}", std::fs::remove_file(sandbox.path(workflow.files[1].0))),
            9..12 => {
                let answer = format!("answer {questions} Q1 --text Mine");
                let any = ["send", "archive .", "undo", &answer];
                let words = [&any, workflow.agents_commands].concat()[below(7)];
                format!("agent: {words} {}", as_agent(words).code)
            }
            12 => {
                let words = ["archive .", "archive . --undo", "send --undo"][below(3)];
                sent = sent.filter(|_| words != "send --undo");
                format!("person: {words} {}", run(words).code)
            }
            _ => {
                run(&format!("restore {questions} --dismiss"));
                run(&format!("answer {questions} Q1 --text Silk"));
                run(&format!("answer {questions} Q2 --confirm"));
                if before.guards.iter().any(|guard| guard == "Cloth") {
                    run("decisions settle decisions.md D1");
                }
                if before.guards.contains("scope") {
                    run("dismiss --scope");
                }
                assert_eq!(run("send").code, 0);
                (sent, lowered) = (Some(Facts::of(&sandbox, workflow).content), BTreeSet::new());
                "person: answers and sends".into()
            }
        });
        let now = Facts::of(&sandbox, workflow);
        lowered.extend(before.guards.into_iter().filter(|_| kind < 12));
        lowered.retain(|guard| !now.guards.contains(guard) && !now.answered.contains(guard));
        let check: Value = serde_json::from_str(&as_agent("check --json").out).unwrap();
        let (is_ready, codes) = (check["ready"] == true, each(&check["blockers"], "code"));
        // A mission with no questions and no plan yet has nothing to send.
        let is_as_sent = now.content.is_empty()
            || sent.as_ref().is_some_and(|sent| {
                now.content.is_subset(sent)
                    && sent.difference(&now.content).all(|gone| gone.starts_with("plan"))
            });
        assert!(
            !is_ready || (is_as_sent && now.guards.is_empty()),
            "{story:#?}\n{sent:#?}\n{:#?}",
            now.content
        );
        assert!(
            lowered.is_empty()
                || codes.iter().any(|code| ["guard_lowered", "answers_lost"].contains(code)),
            "{story:#?} {lowered:?} {codes:?}"
        );
        for (what, has_happened) in [
            ("ready", is_ready),
            ("lowered", !lowered.is_empty()),
            ("only unsent", codes == ["not_sent"]),
        ] {
            *counts.entry(what).or_default() += usize::from(has_happened);
        }
    }
}

fn play_many(workflow: &Workflow) {
    let setting =
        |name, usual: u64| std::env::var(name).map_or(usual, |value| value.parse().unwrap());
    let (first, mut counts) = (setting("CLARIFY_SEED", 1) << 20, BTreeMap::new());
    (0..setting("CLARIFY_RUNS", 6)).for_each(|run| play(workflow, first + run, &mut counts));
    println!("{counts:?}");
    assert!(counts.values().all(|count| *count >= 3), "too little happened: {counts:?}");
}

#[test]
fn with_a_skill() {
    play_many(&SKILL);
}

#[test]
fn with_a_mission() {
    play_many(&MISSION);
}
