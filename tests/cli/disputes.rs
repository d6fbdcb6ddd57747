//! Several people send, each without having seen the other.

use crate::sandbox::{KITES, NONE, Ran, Sandbox, Team, each, request};

const FILE: &str = "kites/clarifications.md";

/// Each acts and sends in their own clone. Kim then merges, with whatever conflicts git finds.
fn merged(files: &[(&str, &str)], act: impl Fn(&Sandbox, bool)) -> (Team, Sandbox, Sandbox) {
    let (team, dana) = Team::start(files);
    let kim = team.join("Kim", &dana);
    for (computer, is_first) in [(&dana, true), (&kim, false)] {
        act(computer, is_first);
        computer.send(".");
        computer.commit();
    }
    dana.push();
    kim.try_git("pull -q --no-rebase --no-edit");
    (team, dana, kim)
}

fn names(computer: &Sandbox) -> Vec<String> {
    computer
        .questions(FILE)
        .iter()
        .map(|q| q["answer"]["by"].as_str().unwrap_or_default().into())
        .collect()
}

#[test]
fn those_who_answer_different_questions_add_up() {
    let (team, _, kim) = merged(&[(FILE, KITES)], |own, is_first| {
        own.choose(FILE, if is_first { "Q1" } else { "Q2" }, "A")
    });
    kim.push();
    for computer in [&kim, &team.fresh()] {
        assert_eq!(
            (computer.verdict(), names(computer)),
            (vec![], vec!["Dana".into(), "Kim".into()])
        );
    }
}

#[test]
fn the_same_answer_is_no_dispute() {
    let (_team, _, kim) = merged(&[(FILE, KITES)], |own, _| own.choose(FILE, "Q1", "A"));
    assert_eq!((kim.verdict(), names(&kim)), (vec![], vec!["Dana".into(), String::new()]));
}

#[test]
fn different_answers_hold_the_agent_until_a_send_replaces_both() {
    let (team, dana, kim) = merged(&[(FILE, KITES)], |own, is_first| {
        own.choose(FILE, "Q1", if is_first { "A" } else { "B" })
    });
    kim.git("checkout -q --ours .");
    kim.push();
    assert!(Ran::of(&mut kim.clarify(&["show", FILE])).out.contains("Dana: Paper"));
    let blocker = &team.fresh().json(1, &["check"])["blockers"][0];
    assert_eq!(
        (&blocker["code"], &blocker["detail"]),
        (&"disputed".into(), &"- Q1, Dana: Paper\n- Q1, Kim: Nylon".into())
    );

    kim.send(".");
    kim.choose(FILE, "Q1", "C");
    kim.json(0, &["undo", FILE]);
    assert_eq!(kim.verdict()[0], "disputed", "neither a Send nor an undone answer settles it");
    kim.choose(FILE, "Q1", "B");
    kim.push();
    assert_eq!([&kim.verdict()[0], &team.fresh().verdict()[0]], ["not_sent", "disputed"]);
    kim.send(".");
    kim.push();
    dana.pull();
    assert_eq!([dana.verdict(), team.fresh().verdict()], [NONE, NONE]);
}

#[test]
fn gits_conflict_is_settled_by_answering_in_markdown_and_in_json() {
    for is_request in [false, true] {
        let path = std::cell::RefCell::new(FILE.to_owned());
        let files = if is_request { [("notes.txt", "")] } else { [(FILE, KITES)] };
        let (team, _, kim) = merged(&files, |own, is_first| {
            if is_request {
                let id = &own.ask(request(), &["--no-wait"]).result()["id"];
                path.replace(format!(
                    ".clarify/asked/{}/clarifications.json",
                    id.as_str().unwrap()
                ));
            }
            own.choose(&path.borrow(), "Q1", if is_first { "A" } else { "B" });
            is_first.then(|| own.say(&path.borrow(), "Q2", "Two lines\nof my own"));
        });
        let path = path.borrow();
        assert!(kim.read(&path).contains("<<<<<<<"));
        assert_eq!(kim.verdict()[..2], ["disputed", "merge_conflict"]);
        kim.json(2, &["send", &path]);
        kim.choose(&path, "Q1", "A");
        kim.send(".");
        kim.push();
        let clone = team.fresh();
        assert!(clone.verdict().is_empty() && !clone.read(&path).contains("<<<<<<<"));
        assert_eq!(clone.question(&path, "Q2")["answer"]["by"], "Dana");
    }
}

#[test]
fn a_conflict_with_no_dispute_is_merged_and_one_about_more_than_answers_is_left_alone() {
    let twice = |own: &Sandbox, is_first: bool| {
        own.choose(FILE, "Q1", "A");
        is_first.then(|| own.rewrite(FILE, "** A\n", "** A. Paper\n"));
    };
    let (_team, _, kim) = merged(&[(FILE, KITES)], twice);
    assert_eq!(each(&kim.json(1, &["check"])["blockers"], "remedy"), ["restore"]);
    kim.json(0, &["restore", FILE]);
    assert_eq!(kim.verdict(), NONE);

    let (_team, _, kim) = merged(&[(FILE, KITES)], |own, is_first| {
        own.rewrite(FILE, "### Q1", if is_first { "Hers.\n\n### Q1" } else { "His.\n\n### Q1" });
        own.choose(FILE, "Q1", if is_first { "A" } else { "B" });
    });
    assert_eq!(kim.json(1, &["check"])["blockers"][0]["remedy"], "resolve_merge");
    kim.json(2, &["answer", FILE, "Q1", "--choice", "A"]);
}

#[test]
fn a_decision_that_two_people_settled_differently_is_disputed() {
    const DECISIONS: &str = "kites/decisions.md";
    let decided = "### D1: Cloth\n- **Decision:** We stock it.\n- **Status:** needs-review\n";
    let (team, _, kim) = merged(&[(DECISIONS, decided)], |own, is_first| {
        own.json(
            0,
            &[
                "decisions",
                "settle",
                DECISIONS,
                "D1",
                "--decision",
                if is_first { "Hers." } else { "His." },
            ],
        );
    });
    kim.git("checkout -q --ours .");
    assert_eq!(kim.verdict()[0], "disputed");
    let review = kim.json(0, &["send"]);
    assert!(
        review["changed"][0]["answer"]
            .as_str()
            .unwrap()
            .starts_with("Dana sent: Hers.\nKim sent: His."),
        "{review:#}"
    );
    kim.push();
    assert_eq!(team.fresh().json(0, &["check"])["warnings"], serde_json::json!([]));
}

#[test]
fn one_persons_decline_gives_way_to_anothers_send() {
    let (team, dana) = Team::start(&[("notes.txt", "")]);
    let kim = team.join("Kim", &dana);
    let asked = dana.ask(request(), &["--no-wait"]).result();
    let id = asked["id"].as_str().unwrap();
    let file = format!(".clarify/asked/{id}/clarifications.json");
    dana.push();
    kim.pull();
    kim.json(0, &["decline", id, "--because", "Ask Dana"]);
    kim.push();
    ["Q1", "Q2"].into_iter().for_each(|question| dana.choose(&file, question, "A"));
    dana.send(&file);
    dana.commit();
    dana.pull();
    assert_eq!(dana.json(0, &["ask", "--resume", id])["status"], "answered");
}

#[test]
fn an_answer_that_was_sent_during_a_move_outlasts_the_next_move() {
    let (team, dana, kim) = merged(&[(FILE, KITES)], |own, is_first| match is_first {
        true => own.choose(FILE, "Q1", "A"),
        false => own.choose(FILE, "Q2", "A"),
    });
    kim.push();
    dana.pull();
    dana.choose(FILE, "Q1", "B");
    dana.send(".");
    dana.push();
    kim.git("mv kites boats");
    kim.say("boats/clarifications.md", "Q2", "Hemp");
    kim.send(".");
    kim.commit();
    kim.pull();
    kim.git("mv boats cars");
    kim.push();
    assert_eq!(team.fresh().verdict(), NONE);
    kim.say("cars/clarifications.md", "Q2", "Silk");
    kim.send(".");
    kim.push();
    let fresh = team.fresh();
    assert_eq!(fresh.verdict(), NONE);
    assert_eq!(fresh.questions("cars/clarifications.md")[0]["answer"]["by"], "Dana");
}
