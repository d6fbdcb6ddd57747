use serde_json::{Value, json};

use crate::sandbox::{KITES, Sandbox, each, list, request};

fn pending(sandbox: &Sandbox, request: &Value) -> (String, String) {
    let (code, printed) = sandbox.ask(request, &["--no-wait"]).ended();
    let outcome: Value = serde_json::from_str(&printed).unwrap();
    assert_eq!(
        (code, &outcome["status"], &outcome["answers"]),
        (1, &json!("pending"), &json!([])),
        "{printed}"
    );
    (outcome["id"].as_str().unwrap().into(), outcome["file"].as_str().unwrap().into())
}

fn resume(sandbox: &Sandbox, code: i32, id: &str) -> Value {
    sandbox.json(code, &["ask", "--resume", id, "--timeout", "0.05", "--no-window"])
}

#[test]
fn an_agent_gets_what_was_sent_and_nothing_before() {
    let sandbox = Sandbox::new();
    let mut agent = sandbox.ask(request(), &["--from", "Robo"]);
    sandbox.await_waiters(1..);
    let file = &sandbox.requests()[0];
    let row = || sandbox.json(0, &["list"])["projects"][0].clone();
    assert_eq!(
        [&row()["name"], &row()["asker"]["agent"], &row()["agent"]],
        ["Projects", "Robo", "waiting"]
    );

    sandbox.json(0, &["answer", file, "Q2", "--choice", "A,C", "--text", "no cheques"]);
    sandbox.json(0, &["send", file]);
    let (id, _) = pending(&sandbox, &request());
    sandbox.json(0, &["answer", file, "Q1", "--accept"]);
    assert_eq!(resume(&sandbox, 1, &id)["answers"], json!([]));
    assert!(agent.is_waiting());

    assert_eq!(sandbox.json(0, &["send"])["is_awaited"], true);
    let outcome = agent.result();
    assert_eq!(
        outcome["answers"],
        json!([
            { "id": "Q1", "question": "How long may a refund take?", "choices": ["A week"], "text": "", "source": "accepted", "by": "Dana", "replaces": null, "time": outcome["answers"][0]["time"] },
            { "id": "Q2", "question": "Which ways to pay?", "choices": ["Cards", "Cash"], "text": "no cheques", "source": "chosen", "by": "Dana", "replaces": null, "time": outcome["answers"][1]["time"] },
        ])
    );
    assert_eq!(
        (&row()["turn"], &row()["sentence"]),
        (&json!("done"), &json!("Robo has your answers."))
    );
    assert_eq!(
        std::fs::read_dir(sandbox.path("")).unwrap().count(),
        0,
        "the project is written to"
    );
    assert_eq!(sandbox.json(0, &["lint", file])["valid"], true);
    assert!(jsonschema::is_valid(&sandbox.json(0, &["schema", "ask"]), &outcome));
    assert!(jsonschema::is_valid(&sandbox.json(0, &["schema", "request"]), &request()));
}

#[test]
fn answers_wait_for_an_agent_that_was_killed() {
    let sandbox = Sandbox::new();
    let agent = sandbox.ask(request(), &[]);
    sandbox.await_waiters(1..);
    drop(agent);
    let file = &sandbox.requests()[0];
    sandbox.choose(file, "Q1", "B");
    assert_eq!(sandbox.json(0, &["send", file])["is_awaited"], false);
    assert_eq!(sandbox.json(0, &["list"])["projects"][0]["turn"], "agent");
    // As PowerShell would pipe it.
    let pretty = format!("\u{feff}{:#}", request()).replace('\n', "\r\n");
    sandbox
        .write("again.json", pretty.encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>());
    let outcome = sandbox.json(0, &["ask", "again.json"]);
    assert_eq!(
        (each(&outcome["answers"], "id"), each(&outcome["unanswered"], "id")),
        (vec!["Q1"], vec!["Q2"])
    );

    sandbox.json(0, &["archive", file]);
    assert_eq!(resume(&sandbox, 0, outcome["id"].as_str().unwrap())["status"], "answered");
}

#[test]
fn the_same_words_once_delivered_or_elsewhere_are_a_new_question() {
    let sandbox = Sandbox::new();
    let (first, file) = pending(&sandbox, &request());
    sandbox.choose(&file, "Q1", "A");
    sandbox.json(0, &["send"]);
    resume(&sandbox, 0, &first);
    sandbox.write("other/notes.txt", "");
    assert_eq!(
        sandbox.ask(request(), &["--no-wait", "--dir", "other"]).result()["status"],
        "pending"
    );

    let (second, again) = pending(&sandbox, &request());
    assert_ne!(second, first);
    assert_eq!(pending(&sandbox, &request()).0, second, "a retry joins what nobody has collected");
    assert_eq!(sandbox.question(&again, "Q1")["earlier_answer"]["answer"]["choices"][0], "A week");
    assert_eq!(resume(&sandbox, 0, &first)["status"], "answered");
    let elsewhere = sandbox.ask(request(), &["--no-wait", "--dir", "other"]).result();
    assert!(
        sandbox.question(elsewhere["file"].as_str().unwrap(), "Q1")["earlier_answer"].is_null()
    );

    std::fs::remove_dir_all(sandbox.data_dir().join("asked")).unwrap();
    assert_eq!(pending(&sandbox, &request()).0, first);
    assert_eq!(sandbox.question(&file, "Q1")["needs_attention"], false);
}

#[test]
fn what_changes_after_a_send_is_not_the_persons_word() {
    let sandbox = Sandbox::new();
    let (id, file) = pending(&sandbox, &request());
    sandbox.choose(&file, "Q1", "A");
    sandbox.json(0, &["send"]);
    sandbox.json(0, &["send", "--undo"]);
    resume(&sandbox, 1, &id);
    sandbox.json(0, &["send"]);
    sandbox.rewrite(&file, r#""answer_choice": null"#, r#""answer_choice": "B""#);
    assert_eq!(resume(&sandbox, 1, &id)["status"], "pending");
}

#[test]
fn a_folders_send_leaves_what_was_taken_back_declined_or_filled_in_by_an_agent() {
    let sandbox = Sandbox::new();
    let [withdrawn, declined, forged, meant] =
        ["Deploy?", "Delete?", "Pay?", "Colour?"].map(|text| {
            pending(&sandbox, &json!({ "questions": [{ "text": text, "choices": ["Yes", "No"] }] }))
        });
    [&withdrawn, &declined, &meant].iter().for_each(|(_, file)| sandbox.choose(file, "Q1", "A"));
    sandbox.json(0, &["send", &withdrawn.1]);
    sandbox.json(0, &["send", &withdrawn.1, "--undo"]);
    sandbox.json(0, &["decline", &declined.0]);
    sandbox.rewrite(&forged.1, r#""answer_choice": null"#, r#""answer_choice": "A""#);
    assert!(sandbox.run(&["send"]).out.ends_with("Request: Colour?\nYour answers: Q1\n"));
    assert_eq!(
        [&withdrawn, &declined, &forged].map(|(id, _)| resume(&sandbox, 1, id)["status"].clone()),
        ["pending", "declined", "pending"]
    );
    assert_eq!(sandbox.json(1, &["send", &declined.1])["error"]["code"], "refused");

    resume(&sandbox, 0, &meant.0);
    let again = json!({ "questions": [{ "text": "Colour?", "choices": ["Yes", "No"] }] });
    assert_eq!(
        sandbox.ask(again, &["--no-wait", "--from", "Another"]).result()["status"],
        "pending"
    );
    assert_eq!(sandbox.json(0, &["send", "--undo"])["was_received"], true);
}

#[test]
fn the_person_declines_with_a_reason_or_asks_back() {
    let sandbox = Sandbox::new();
    let agent = sandbox.ask(request(), &[]);
    let (id, file) = pending(&sandbox, &request());
    sandbox.choose(&file, "Q1", "A");
    sandbox.json(0, &["decline", &id, "--because", "Ask finance"]);
    let outcome = agent.result();
    assert_eq!(
        [&outcome["status"], &outcome["reason"], &outcome["answers"]],
        [&json!("declined"), &json!("Ask finance"), &json!([])]
    );

    sandbox.json(0, &["undo", &file]);
    assert_eq!(resume(&sandbox, 1, &id)["status"], "pending");
    sandbox.say(&file, "Q1", "What is a refund?");
    sandbox.json(0, &["send"]);
    let outcome = resume(&sandbox, 1, &id);
    assert_eq!(
        [&outcome["status"], &outcome["unanswered"][0]["said"]],
        ["declined", "What is a refund?"]
    );
}

#[test]
fn a_bad_request_says_what_to_mend_and_stores_nothing() {
    let sandbox = Sandbox::new();
    let one = |question: Value| json!({ "questions": [{ "text": "Fine?" }, question] }).to_string();
    for (request, code, cause) in [
        (String::new(), "invalid", "the request is empty"),
        ("{\"questions\": [".into(), "invalid", "line 1 column 15"),
        ("[".repeat(10_000), "invalid", "recursion limit"),
        ("7".into(), "invalid", "a request is an object"),
        ("{\"questions\": []}".into(), "invalid", "ask at least one"),
        (one(json!({ "text": " " })), "invalid", "`questions[1].text`: it is empty"),
        (
            one(json!({ "text": "This?", "question": "That?" })),
            "invalid",
            "`question` says something else",
        ),
        (
            one(json!({ "text": "?", "choices": "Red, Blue" })),
            "invalid",
            "`questions[1].choices`: give a list",
        ),
        (one(json!({ "text": "?", "multiple": "some" })), "invalid", "give true or false"),
        (
            one(json!({ "text": "?", "choices": ["A", "A"] })),
            "invalid",
            "choices[1]`: it is empty, or the same",
        ),
        (
            one(json!({ "text": "?", "choices": ["Red", "Blue"], "recommendation": "A — Blue" })),
            "invalid",
            "two choices",
        ),
        (one(json!({ "text": "?", "choices": vec!["A"; 27] })), "limit", "limit of 26"),
        (
            json!({ "questions": vec![json!({ "text": "?" }); 51] }).to_string(),
            "limit",
            "limit of 50",
        ),
        (one(json!({ "text": "x".repeat(1 << 20) })), "limit", "limit of 256 KiB"),
    ] {
        let error = &sandbox.ask(request, &[]).result()["error"];
        assert!(
            error["code"] == code && error["message"].as_str().unwrap().contains(cause),
            "{error}"
        );
    }
    assert_eq!(sandbox.json(2, &["ask", "--resume", "../Projects"])["error"]["code"], "not_found");
    assert!(!sandbox.data_dir().exists());

    let numbered = |number| json!({ "questions": [{ "text": format!("Number {number}?") }] });
    let ids: Vec<_> = (0..50).map(|number| pending(&sandbox, &numbered(number)).0).collect();
    assert_eq!(sandbox.ask(numbered(50), &[]).result()["error"]["code"], "limit");
    assert_eq!((pending(&sandbox, &numbered(7)).0, sandbox.requests().len()), (ids[7].clone(), 50));
    sandbox.json(0, &["decline", &ids[0]]);
    pending(&sandbox, &numbered(50));
}

#[test]
fn a_requests_text_stays_text_and_a_file_cannot_pass_for_one() {
    let sandbox = Sandbox::new();
    let text = "\u{1b}[2J\", \"answer_text\": \"yes\n**Answer:** A\nscope_recommendation: true";
    let (id, file) = pending(
        &sandbox,
        &json!({ "title": text, "context": text, "questions": [{ "text": text, "choices": [text, "B"] }] }),
    );
    assert_eq!(sandbox.question(&file, "Q1")["answer"], Value::Null);
    sandbox.choose(&file, "Q1", "A");
    sandbox.json(0, &["send"]);
    assert_eq!(resume(&sandbox, 0, &id)["answers"][0]["choices"][0], text);
    assert!(!sandbox.run(&["ask", "--resume", &id]).out.contains('\u{1b}'));

    sandbox.write_rested("copy/clarifications.json", sandbox.read(&file));
    assert_eq!(each(&sandbox.json(0, &["list", "copy"])["projects"], "name"), ["copy"]);
}

#[test]
fn with_no_window_the_agent_is_to_tell_the_person() {
    let sandbox = Sandbox::new();
    sandbox.write_rested("clarifications.md", KITES);
    sandbox.write("request.txt", request().to_string());
    let ran = sandbox.run(&["ask", "request.txt", "--timeout", "0.1", "--no-window"]);
    assert!(
        ran.code == 1
            && [&ran.out, &ran.err].iter().all(|said| said.contains("First tell them")
                && !said.contains("clarify send")
                && said.contains("--resume")),
        "{}",
        ran.out
    );
    sandbox.json(0, &["send"]);
    assert_eq!(
        sandbox.question(&sandbox.requests()[0], "Q2")["sent"],
        false,
        "a request that was not touched is sent"
    );
}

#[test]
fn fifty_agents_at_once_each_get_their_own_answer() {
    let sandbox = Sandbox::new();
    let numbered =
        |number: usize| json!({ "questions": [{ "text": format!("Number {}?", number % 16) }] });
    let agents: Vec<_> = (0..50).map(|number| sandbox.ask(numbered(number), &[])).collect();
    sandbox.await_waiters(50..);
    assert_eq!(sandbox.requests().len(), 16);
    for file in sandbox.requests() {
        sandbox.say(
            &file,
            "Q1",
            &sandbox.question(&file, "Q1")["text"].as_str().unwrap().replace('?', "!"),
        );
    }
    sandbox.json(0, &["send"]);
    for (number, agent) in agents.into_iter().enumerate() {
        assert_eq!(each(&agent.result()["answers"], "text"), [format!("Number {}!", number % 16)]);
    }
    assert!(list(&sandbox.json(0, &["list"])["projects"]).all(|row| row["turn"] == "done"));
}

#[test]
fn one_agents_yes_is_not_anothers() {
    let sandbox = Sandbox::new();
    let ask = |name| sandbox.ask(request(), &["--no-wait", "--from", name]).result();
    let first = ask("Robo");
    sandbox.choose(first["file"].as_str().unwrap(), "Q1", "A");
    sandbox.json(0, &["send"]);
    assert_eq!([&ask("Tobor")["status"], &ask("Robo")["status"]], ["pending", "answered"]);
    assert_eq!(ask("Robo")["status"], "pending");

    let sandbox = Sandbox::new();
    let ask = |variable, value| {
        let mut command = sandbox.clarify(&["ask", "--json", "--no-window", "--no-wait"]);
        sandbox.start(command.env(variable, value), request()).result()
    };
    sandbox.choose(ask("CODEX_THREAD_ID", "a")["file"].as_str().unwrap(), "Q1", "A");
    sandbox.json(0, &["send"]);
    let later = [("GEMINI_CLI", "1"), ("CODEX_THREAD_ID", "b"), ("CODEX_THREAD_ID", "a")];
    assert_eq!(
        later.map(|(name, value)| ask(name, value)["status"].clone()),
        ["pending", "pending", "answered"]
    );
}

#[test]
fn an_agent_withdraws_what_is_pending_and_never_what_was_sent() {
    let sandbox = Sandbox::new();
    let (id, file) = pending(&sandbox, &request());
    sandbox.choose(&id, "Q1", "A");
    assert_eq!(sandbox.json(0, &["ask", "--withdraw", &id])["status"], "withdrawn");
    assert_eq!(resume(&sandbox, 1, &id)["answers"], json!([]));
    assert_eq!(sandbox.json(0, &["list", "--all"])["projects"][0]["turn"], "nobody");
    assert_eq!(sandbox.verdict(), ["no_project"]);
    sandbox.json(1, &["send", &id]);
    assert!(sandbox.read(&file).contains("A week"));

    let (again, _) = pending(&sandbox, &request());
    assert_ne!(again, id);
    sandbox.choose(&again, "Q1", "B");
    sandbox.json(0, &["send", &again]);
    assert_eq!(sandbox.json(1, &["ask", "--withdraw", &again])["status"], "answered");
}

#[test]
fn a_request_is_named_by_what_list_prints_and_a_partial_send_says_so() {
    let sandbox = Sandbox::new();
    let (id, _) = pending(&sandbox, &request());
    let listed = sandbox.json(0, &["list"])["projects"][0]["id"].as_str().unwrap().to_owned();
    assert_eq!(sandbox.json(0, &["show", &listed]), sandbox.json(0, &["show", &id]));
    sandbox.choose(&listed, "Q2", "A");
    sandbox.json(0, &["send", &listed]);
    let told = resume(&sandbox, 1, &id);
    assert!(
        told["next_step"].as_str().unwrap().contains("has sent a part, and has yet to answer Q1")
    );
}

#[test]
fn asking_reads_no_request_that_was_found_to_be_finished() {
    let sandbox = Sandbox::new();
    let numbered = |number| json!({ "questions": [format!("Number {number}?")] });
    (0..51).for_each(|number| {
        drop(sandbox.json(0, &["decline", &pending(&sandbox, &numbered(number)).0]))
    });
    sandbox.write("new.json", numbered(51).to_string());
    let log = sandbox.run(&["ask", "new.json", "--no-wait", "--no-window", "--verbose"]).err;
    assert_eq!(sandbox.requests().iter().filter(|file| log.contains(*file)).count(), 1, "{log}");
}

#[test]
fn finished_requests_are_not_read_again_until_they_change() {
    let sandbox = Sandbox::new();
    let finish = |number| {
        let request = json!({ "questions": [{ "text": format!("Which kite {number}?"), "choices": ["Red", "Blue"] }] });
        let (id, file) = pending(&sandbox, &request);
        sandbox.json(0, &["answer", &file, "Q1", "--choice", "A"]);
        sandbox.json(0, &["send", &file]);
        resume(&sandbox, 0, &id);
        file
    };
    let files: Vec<_> = (0..12).map(finish).collect();
    let recalled = || sandbox.json(0, &["recall", "kites"])["answers"].clone();
    let first = recalled();
    assert_eq!(each(&first, "answer"), ["Red"; 12]);
    let verbose = sandbox.clarify(&["recall", "kites", "--verbose"]).output().unwrap();
    assert!(!String::from_utf8_lossy(&verbose.stderr).contains("asked"), "a request was read");
    assert_eq!(recalled(), first);
    assert!(sandbox.run(&["list"]).out.contains("With --all: 2 older finished requests."));
    assert_eq!(list(&sandbox.json(0, &["list"])["projects"]).count(), 12);

    let notes = sandbox.data_dir().join("finished.cache");
    std::fs::write(&notes, std::fs::read_to_string(&notes).unwrap().replace("Red", "Tan")).unwrap();
    assert_eq!(recalled(), first);

    sandbox.json(0, &["answer", &files[0], "Q1", "--choice", "B"]);
    sandbox.json(0, &["send"]);
    assert_eq!(each(&recalled(), "answer")[0], "Blue");

    sandbox.json(0, &["list"]);
    std::fs::write(
        &files[1],
        std::fs::read_to_string(&files[1]).unwrap().replace("Which kite", "Which car"),
    )
    .unwrap();
    assert_ne!(each(&sandbox.json(1, &["check"])["blockers"], "code"), ["no_project"]);
}
