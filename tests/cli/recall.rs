use crate::sandbox::{DEALS, DECISIONS, KITES, MISSION, RETURNS, Sandbox, each, request, stage};

fn recall(sandbox: &Sandbox, dir: &str, words: &str) -> Vec<String> {
    let recalled = sandbox.json(0, &["recall", words, "--dir", dir]);
    assert!(each(&recalled["answers"], "time").iter().all(|time| time.ends_with('Z')));
    each(&recalled["answers"], "answer").into_iter().map(Into::into).collect()
}

#[test]
fn it_finds_answers_and_decisions_in_every_format() {
    let sandbox = Sandbox::with_samples();
    sandbox.write_rested("paint/aidlc-docs/doors.md", stage("doors", " B"));
    assert_eq!(recall(&sandbox, "paint", "What colours should the door have?"), ["Blue"]);
    sandbox.say(RETURNS, "Q1", "Ask the walrus");
    assert_eq!(recall(&sandbox, "warehouse-returns", "WALRUS"), ["Ask the walrus"]);
    sandbox.json(0, &["decisions", "settle", DECISIONS, "D1", "--decision", "Narwhals go first"]);
    assert_eq!(recall(&sandbox, "support-routing", "narwhal"), ["Narwhals go first"]);

    sandbox.say(MISSION, "Q1", "Belugas only");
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
    sandbox.write_rested(FILE, KITES);
    assert_eq!(recall(&sandbox, ".", "sail"), ["Silk"]);
    sandbox.json(0, &["restore", FILE, "--dismiss"]);
    assert!(recall(&sandbox, ".", "sail").is_empty());
}
