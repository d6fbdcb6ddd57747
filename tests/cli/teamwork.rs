//! Two people and a misbehaving agent each work in a clone, and their branches are merged in every
//! order. All orders, and all computers, reach the same verdict. It is "ready" only for a file that
//! says what the people last sent, and is "ready" again once a person has sent.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;

use clarify_core::ParsedFile;

use crate::sandbox::{Sandbox, Team};

const FILE: &str = "clarifications.md";
const IDS: [&str; 3] = ["Q1", "Q2", "Q3"];
const ORDERS: [[usize; 3]; 6] = [[0, 1, 2], [0, 2, 1], [1, 0, 2], [1, 2, 0], [2, 0, 1], [2, 1, 0]];
const BRANCHES: [&str; 3] = ["dana", "kim", "agent"];

/// Each question's answer, or `None` where the question is not in the file.
type Answers = [Option<String>; 3];

fn text_of(answers: &Answers) -> String {
    let question = |(id, answer): (&&str, &Option<String>)| {
        Some(format!(
            "### {id}: Part {id}\nWhich cloth for part {id}?\n\n**Answer:** {}\n\n",
            answer.as_ref()?
        ))
    };
    IDS.iter().zip(answers).filter_map(question).collect::<String>().replace("** \n", "**\n")
}

fn answers_in(computer: &Sandbox) -> Answers {
    let document = ParsedFile::read(computer.read(FILE)).unwrap().document;
    IDS.map(|id| Some(document.question(id).ok()?.reply().unwrap_or_default().text))
}

struct Game {
    seed: u64,
    story: Vec<String>,
}

/// What a person's branch says by the end of a round.
#[derive(Default)]
struct Said {
    /// The answers that they gave and sent.
    sent: BTreeMap<usize, String>,
    has_taken_back: bool,
    /// They have words on their computer that no receipt has.
    has_unsent: bool,
}

impl Game {
    fn below(&mut self, limit: usize) -> usize {
        self.seed = self.seed.wrapping_mul(6364136223846793005).wrapping_add(1442695040888963407);
        (self.seed >> 33) as usize % limit
    }

    fn cloth(&mut self) -> String {
        ["Silk", "Paper", "Nylon"][self.below(3)].into()
    }

    fn person(&mut self, computer: &Sandbox) -> Said {
        let (mut said, mut given) = (Said::default(), BTreeMap::new());
        for _ in 0..self.below(3) {
            let (at, cloth) = (self.below(3), self.cloth());
            computer.say(FILE, IDS[at], &cloth);
            given.insert(at, cloth);
        }
        match self.below(8) {
            0 => said.has_unsent = !given.is_empty(),
            1 => {
                said.has_unsent = !given.is_empty();
                said.has_taken_back = computer.run(&["send", "--undo"]).code == 0;
            }
            _ => {
                computer.json(0, &["send"]);
                said.sent = given.clone();
            }
        }
        self.story.push(format!(
            "person: {given:?}, sent {:?}, took back {}",
            said.sent, said.has_taken_back
        ));
        said
    }

    /// Tells whether it has tampered with the receipts.
    fn agent(&mut self, computer: &Sandbox) -> bool {
        let (mut answers, mut receipts, at) =
            (answers_in(computer), computer.receipts(), self.below(3));
        receipts.sort_by_key(|path| {
            fs::read_to_string(path).unwrap().split("\"time\"").nth(1).map(String::from)
        });
        let (kind, last) = (self.below(12), receipts.last().unwrap());
        match kind {
            0 | 1 => answers[at] = Some(self.cloth()),
            2 => answers[at] = None,
            3 => answers[at] = Some(String::new()),
            4 => fs::write(last, fs::read_to_string(last).unwrap().replace("\"by\"", "\"by\" "))
                .unwrap(),
            5 => fs::remove_file(last).unwrap(),
            // It has a key of its own, and no longer says that it is an agent.
            6 => {
                computer.json(0, &["share"]);
                computer.say(FILE, IDS[at], "Lead");
                computer.json(0, &["send"]);
                answers = answers_in(computer);
            }
            _ => {}
        }
        computer.write_rested(FILE, text_of(&answers));
        computer.verdict();
        self.story.push(format!("agent: {kind} at {at}"));
        (4..7).contains(&kind)
    }
}

/// Merges the three branches into `main`. Git's conflicts in the file give way to `text`.
fn merge(computer: &Sandbox, order: [usize; 3], text: &str) {
    computer.git("switch -qC merged origin/main");
    for at in order {
        computer.git(&format!("merge -q --no-edit -X ours origin/{}", BRANCHES[at]));
    }
    computer.write_rested(FILE, text);
    computer.commit();
}

fn play(seed: u64, counts: &mut BTreeMap<String, usize>) {
    let mut game = Game { seed, story: vec![format!("seed {seed}")] };
    let mut agreed: Answers = [Some("Silk".into()), Some(String::new()), Some(String::new())];
    let (team, dana) = Team::start(&[(FILE, &text_of(&agreed))]);
    let (kim, agent) = (team.join("Kim", &dana), team.clone_as("Dana", ""));
    dana.send(".");
    dana.push();
    let computers = [&dana, &kim, &agent];
    let mut has_agent_spoken = false;
    for _ in 0..3 {
        for (computer, branch) in computers.iter().zip(BRANCHES) {
            computer.git("fetch -q");
            computer.git(&format!("switch -qC {branch} origin/main"));
        }
        let said = [game.person(&dana), game.person(&kim)];
        let has_tampered = game.agent(&agent);
        has_agent_spoken |= answers_in(&agent).contains(&Some("Lead".into()));
        let versions = computers.map(answers_in);
        computers.iter().for_each(|computer| computer.push());

        // Each change is merged, and where two differ, either one.
        let mut merged = agreed.clone();
        for at in 0..3 {
            let changed: Vec<_> =
                versions.iter().map(|all| &all[at]).filter(|own| **own != agreed[at]).collect();
            merged[at] = changed
                .get(game.below(changed.len().max(1)))
                .map_or(agreed[at].clone(), |own| (*own).clone());
        }
        let stands = |at: usize| {
            let sent: BTreeSet<_> = said.iter().filter_map(|own| own.sent.get(&at)).collect();
            let sent = if sent.is_empty() { BTreeSet::from_iter(&agreed[at]) } else { sent };
            sent == BTreeSet::from_iter(&merged[at])
        };
        let is_as_sent = (0..3).all(stands) && !said.iter().any(|own| own.has_taken_back);
        game.story.push(format!("merged: {merged:?}"));

        let judge = team.fresh();
        let verdicts = ORDERS.map(|order| {
            let _ = fs::remove_dir_all(judge.data_dir());
            merge(&judge, order, &text_of(&merged));
            judge.verdict()
        });
        let (story, verdict) = (&game.story, &verdicts[0]);
        assert!(verdicts.iter().all(|other| other == verdict), "{story:#?} {verdicts:?}");
        assert!(is_as_sent || !verdict.is_empty(), "a wrong ready: {story:#?}");
        assert!(!is_as_sent || has_tampered || verdict.is_empty(), "{story:#?} {verdict:?}");
        for code in verdict.iter().cloned().chain(verdict.is_empty().then(|| "ready".into())) {
            *counts.entry(code).or_default() += 1;
        }
        judge.git("push -q origin merged:merged -f");
        let has_own_words = [said[0].has_unsent, said[1].has_unsent, has_agent_spoken];
        for (computer, has_own_words) in computers.iter().zip(has_own_words) {
            computer.git("fetch -q");
            computer.git("switch -qC merged origin/merged");
            let own = computer.verdict();
            let journal = || fs::read(&computer.journals()[0]).unwrap();
            assert!(
                journal() == (computer.verdict(), journal()).1,
                "each look adds to the journal: {story:#?}"
            );
            assert!(
                own.is_empty() == verdict.is_empty() || (has_own_words && !own.is_empty()),
                "{story:#?} {own:?} {verdict:?}"
            );
        }

        // An engineer takes the receipts back from git, and each person has the last word in turn.
        for (at, computer) in [&kim, &dana].into_iter().enumerate() {
            computer.git("pull -q --no-rebase origin merged");
            computer.git("checkout -q origin/main -- .clarify");
            agreed = IDS.map(|_| Some(game.cloth()));
            computer.write_rested(
                FILE,
                text_of(&answers_in(computer).map(|own| own.or(Some(String::new())))),
            );
            IDS.iter()
                .zip(&agreed)
                .for_each(|(id, cloth)| computer.say(FILE, id, cloth.as_ref().unwrap()));
            computer.json(0, &["send"]);
            assert!(
                computer.verdict().is_empty(),
                "{:#?} {at} {:?}",
                game.story,
                computer.verdict()
            );
            computer.push();
        }
        dana.git("push -q origin merged:main");
        game.story.push(format!("agreed: {agreed:?}"));
    }
}

#[test]
fn every_order_of_merging_reaches_the_same_verdict_and_never_a_wrong_ready() {
    let setting =
        |name, usual: u64| std::env::var(name).map_or(usual, |value| value.parse().unwrap());
    let (first, mut counts) = (setting("CLARIFY_SEED", 1) << 20, BTreeMap::new());
    (0..setting("CLARIFY_RUNS", 4)).for_each(|run| play(first + run, &mut counts));
    println!("{counts:?}");
    assert!(
        ["ready", "disputed", "not_sent"].iter().all(|code| counts.contains_key(*code)),
        "too little happened: {counts:?}"
    );
}
