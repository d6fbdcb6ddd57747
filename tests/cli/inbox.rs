use crate::sandbox::{DAY, DEALS, KITES, Sandbox, each, stage};

const FILE: &str = "deals/clarifications.md";

#[test]
fn what_is_put_away_releases_nobody_and_comes_back_with_anything_new() {
    let sandbox = Sandbox::new();
    sandbox.write_rested(FILE, DEALS);
    sandbox.json(0, &["archive", "deals"]);
    let check = sandbox.json(1, &["check", "deals"]);
    assert_eq!(check["action"], "leave_alone");
    assert!(check["warnings"].to_string().contains("do not make up their answers"));
    assert_eq!(sandbox.read(FILE), DEALS);

    sandbox.json(0, &["archive", FILE, "--undo"]);
    assert_eq!(sandbox.blockers(&["deals"])[0], "must_answer_open");
    sandbox.json(0, &["archive", FILE]);
    sandbox.json(0, &["undo", "deals"]);
    assert_eq!(sandbox.blockers(&["deals"])[0], "must_answer_open");

    sandbox.json(0, &["archive", FILE]);
    sandbox.rewrite(FILE, "Q3:", "Q8:");
    assert_eq!(sandbox.blockers(&["deals"]), ["put_away"], "a new number is no new question");
    sandbox.rewrite(FILE, "[Q1]", "[Q1, Q2]");
    assert_eq!(sandbox.blockers(&["deals"])[0], "must_answer_open");
    sandbox.json(0, &["archive", FILE]);
    sandbox.write_rested(
        "deals/answer-evaluation.json",
        r#"{"per_question": [{"question_id": "Q1", "verdict": "contradictory"}]}"#,
    );
    assert!(sandbox.blockers(&["deals"]).contains(&"contradiction".into()));
    sandbox.json(0, &["archive", FILE]);
    sandbox.json(0, &["send", "deals"]);
    assert_eq!(sandbox.blockers(&["deals", "--sent"]), ["put_away"]);
    for (old, new) in [("carry over", "lapse"), ("No\n\n**Answer:**", "No\n\n**Answer:** A")] {
        sandbox.rewrite(FILE, old, new);
        assert_eq!(sandbox.blockers(&["deals"])[0], "must_answer_open");
        sandbox.json(0, &["archive", FILE]);
    }
}

#[test]
fn putting_away_lifts_no_guard_and_hides_no_lost_answer() {
    let sandbox = Sandbox::with_samples();
    for (project, guard) in [
        ("company-operations", "scope_recommendation"),
        ("support-routing", "contradictory_inputs"),
    ] {
        assert_ne!(sandbox.json(0, &["archive", project])["still_blocked"], serde_json::json!([]));
        assert_eq!(sandbox.blockers(&[project]), [guard]);
    }
    sandbox.write_rested(FILE, DEALS);
    sandbox.choose(FILE, "Q1", "A");
    sandbox.json(0, &["archive", "deals"]);
    sandbox.write_rested(FILE, DEALS);
    assert_eq!(sandbox.blockers(&["deals"]), ["answers_lost", "put_away"]);
    assert_eq!(sandbox.json(0, &["list", "deals"])["projects"][0]["turn"], "yours");
    sandbox.write_rested(FILE, "<<<<<<< HEAD\n");
    assert!(sandbox.blockers(&["deals"]).contains(&"merge_conflict".into()));
    assert_eq!(sandbox.json(2, &["archive", "nowhere.md"])["error"]["code"], "not_found");
}

#[test]
fn the_list_has_the_newest_first_and_finished_files_only_when_asked() {
    let sandbox = Sandbox::new();
    sandbox.write_aged("ancient/clarifications.md", KITES, 400 * DAY);
    sandbox.write_aged("shop/aidlc-docs/old.md", stage("Old", ""), 9 * DAY);
    sandbox.write_aged("shop/aidlc-docs/done.md", stage("Finished", " A"), 2 * DAY);
    sandbox.write_aged("shop/aidlc-docs/new.md", stage("New", ""), DAY);
    sandbox.json(0, &["archive", "shop/aidlc-docs/old.md"]);
    let listed = sandbox.run(&["list"]).out;
    assert!(listed.find("shop").unwrap() < listed.find("ancient").unwrap(), "{listed}");
    let files = |text: &str| ["old.md", "done.md", "new.md"].map(|name| text.contains(name));
    assert_eq!(files(&listed), [false, false, true]);
    assert_eq!(files(&sandbox.run(&["list", "--all"]).out), [true; 3]);
    let json = sandbox.json(0, &["list", "shop"]);
    assert_eq!(each(&json["projects"][0]["files"], "title"), ["New", "Old", "Finished"]);
}

#[test]
fn no_place_is_suggested_only_because_it_has_the_old_number() {
    let sandbox = Sandbox::new();
    let asking = |text: &str| {
        format!(
            "## Question 1\n{text}\n\nA) Yes\nX) Other (please describe after [Answer]: tag below)\n\n[Answer]:\n"
        )
    };
    let file = "aidlc-docs/questions.md";
    for (now, suggested) in [("Is parking free?", 0), ("Do we sell spare kite string too?", 1)] {
        sandbox.write_rested(file, asking("Do we sell spare string?"));
        sandbox.choose(file, "Q1", "A");
        sandbox.write_rested(file, asking(now));
        let report = sandbox.json(0, &["restore", file]);
        assert_eq!(
            report["unmatched"][0]["suggestions"].as_array().unwrap().len(),
            suggested,
            "{report}"
        );
    }
}
