use crate::sandbox::{
    DEALS, DECISIONS, KITES, MISSION, RETURNS, Sandbox, each, list, request, stage,
};

fn recall(sandbox: &Sandbox, dir: &str, words: &str) -> Vec<String> {
    let recalled = sandbox.json(0, &["recall", words, "--dir", dir]);
    assert!(each(&recalled["answers"], "time").iter().all(|time| time.ends_with('Z')));
    each(&recalled["answers"], "answer").into_iter().map(Into::into).collect()
}

#[test]
fn it_finds_answers_and_decisions_in_every_format() {
    let sandbox = Sandbox::with_samples();
    sandbox.write_rested("paint/aidlc-docs/doors.md", stage("doors", " B"));
    assert!(recall(&sandbox, "paint", "door").is_empty());
    sandbox.json(0, &["send", "paint"]);
    assert_eq!(recall(&sandbox, "paint", "What colours should the door have?"), ["Blue"]);
    sandbox.say(RETURNS, "Q1", "Ask the walrus");
    sandbox.json(0, &["send", RETURNS]);
    assert_eq!(recall(&sandbox, "warehouse-returns", "WALRUS"), ["Ask the walrus"]);
    sandbox.json(0, &["decisions", "settle", DECISIONS, "D1", "--decision", "Narwhals go first"]);
    assert_eq!(recall(&sandbox, "support-routing", "narwhal"), ["Narwhals go first"]);

    sandbox.say(MISSION, "Q1", "Belugas only");
    sandbox.json(0, &["send", MISSION]);
    sandbox.say(MISSION, "Q2", "As long as a beluga lives");
    sandbox.rewrite(MISSION, "status: clarifying", "status: completed");
    assert_eq!(recall(&sandbox, "audit-export", "beluga"), ["Belugas only"]);
    std::fs::remove_file(sandbox.path(MISSION)).unwrap();
    assert_eq!(recall(&sandbox, "audit-export", "beluga"), ["Belugas only"]);
}

#[test]
fn the_best_match_comes_first_and_no_other_project_comes_at_all() {
    let sandbox = Sandbox::new();
    sandbox.write_rested("deals/clarifications.md", DEALS);
    sandbox.write_rested("deals/inner/clarifications.md", KITES);
    sandbox.say("deals/inner/clarifications.md", "Q1", "A discount sail");
    sandbox.say("deals/clarifications.md", "Q1", "Finance");
    sandbox.say("deals/clarifications.md", "Q2", "No discount over a tenth");
    sandbox.json(0, &["send", "deals"]);
    sandbox.json(0, &["send", "deals/inner"]);
    assert_eq!(
        recall(&sandbox, "deals", "who is approving discounts"),
        ["Finance", "No discount over a tenth"]
    );
    assert_eq!(
        recall(&sandbox, "deals", "how large a discount"),
        ["No discount over a tenth", "Finance"]
    );

    let asked = sandbox.ask(request(), &["--no-wait", "--dir", "deals/inner"]).result();
    sandbox.choose(asked["file"].as_str().unwrap(), "Q1", "A");
    sandbox.json(0, &["send", "deals/inner"]);
    assert_eq!(
        (
            recall(&sandbox, "deals/inner", "refund").len(),
            recall(&sandbox, "deals", "refund").len()
        ),
        (1, 0)
    );
}

#[test]
fn only_the_persons_word_is_recalled_even_where_a_rewrite_dropped_it() {
    const FILE: &str = "clarifications.md";
    let sandbox = Sandbox::new();
    sandbox.write_rested(FILE, KITES);
    sandbox.say(FILE, "Q1", "I don't understand.");
    sandbox.rewrite(FILE, "B. Long\n\n**Answer:**", "B. Long\n\n**Answer:** A");
    assert!(recall(&sandbox, ".", "sail tail").is_empty());

    sandbox.choose(FILE, "Q1", "C");
    assert!(recall(&sandbox, ".", "sail").is_empty());
    sandbox.json(0, &["send"]);
    sandbox.write_rested(FILE, KITES);
    assert_eq!(recall(&sandbox, ".", "sail"), ["Silk"]);
    sandbox.json(0, &["restore", FILE, "--dismiss"]);
    assert!(recall(&sandbox, ".", "sail").is_empty());
}

#[test]
fn a_decision_is_recalled_once_it_is_sent_and_keeps_that_date() {
    let sandbox = Sandbox::with_samples();
    let found = |words| sandbox.json(0, &["recall", words, "--dir", "support-routing"]);
    let decision =
        |id: &str, words| list(&found(words)["answers"]).find(|each| each["id"] == id).cloned();
    assert_eq!(decision("D3", "fewest"), None);
    sandbox.json(0, &["send", "support-routing"]);
    for journal in sandbox.journals() {
        let text = std::fs::read_to_string(&journal).unwrap();
        let aged = Sandbox::resealed(&text, |line| line.replace(r#""time":"2"#, r#""time":"1"#));
        std::fs::write(journal, aged).unwrap();
    }
    sandbox.rewrite(DECISIONS, "once Support can reproduce the fault", "at once");
    assert_eq!((decision("D4", "engineer"), decision("D2", "office")), (None, None));
    sandbox.json(0, &["decisions", "settle", DECISIONS, "D2"]);
    sandbox.json(0, &["send", "support-routing"]);
    let century =
        |id, words| decision(id, words).unwrap()["time"].as_str().unwrap()[..1].to_owned();
    assert_eq!([century("D3", "fewest"), century("D4", "engineer")], ["1", "2"]);
    assert_eq!(decision("D2", "office").unwrap()["by"], "Dana");
}
