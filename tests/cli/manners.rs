//! How the command behaves towards scripts and terminals.

use std::process::Stdio;

use crate::sandbox::{BILLING, DECISIONS, PLAN, RETURNS, Ran, Sandbox, list, program};

#[test]
fn errors_are_json_too_and_name_the_file() {
    let sandbox = Sandbox::with_samples();
    sandbox.write("broken.json", "{\n  \"sections\": [1 2]\n}");
    let cases: [(&[&str], &str, &str); 7] = [
        (&["show", "missing.md"], "not_found", "missing.md: there is no such file"),
        (&["show", "broken.json"], "unreadable", "broken.json: line 2, column 18: invalid JSON"),
        (&["show", "audit-export"], "invalid", "audit-export: this is a folder"),
        (&["check", "missing"], "not_found", "missing: there is no such file or folder"),
        (
            &["answer", BILLING, "Q77", "--clear"],
            "not_found",
            "clarifications.md: there is no question Q77",
        ),
        (&["answer", BILLING, "Q1", "--text", ""], "invalid", "use --clear"),
        (&["answer", BILLING, "Q1", "--wrong"], "invalid", "unexpected argument '--wrong'"),
    ];
    for (arguments, code, message) in cases {
        let error = &sandbox.json(2, arguments)["error"];
        assert!(
            error["code"] == code && error["message"].as_str().unwrap().contains(message),
            "{error}"
        );
        let ran = sandbox.run(arguments);
        assert!(ran.code == 2 && ran.out.is_empty() && ran.err.contains(message), "{}", ran.err);
    }
}

#[test]
fn colour_is_for_terminals_and_a_files_control_characters_never_get_there() {
    let sandbox = Sandbox::new();
    sandbox.write("q.md", "### Q1: \u{1b}]0;title\u{7} \u{9b}2J \u{202e}\n**Answer:**\n");
    for arguments in [&["show", "q.md"][..], &["show", "q.md", "--json"]] {
        assert!(!sandbox.run(arguments).out.contains(['\u{1b}', '\u{7}', '\u{9b}', '\u{202e}']));
    }
    if cfg!(target_os = "linux") {
        let mut terminal = sandbox.command("script");
        terminal.args([
            "-qec",
            &format!("'{}' show q.md", program("clarify").display()),
            "/dev/null",
        ]);
        let shown =
            Ran::of(terminal.env("TERM", "xterm").env_remove("NO_COLOR").env_remove("CLICOLOR"))
                .out;
        assert!(shown.contains("\u{1b}[1m") && !shown.contains("\u{1b}]"), "{shown:?}");
    }
}

#[test]
fn a_closed_pipe_is_no_error() {
    let sandbox = Sandbox::with_samples();
    for arguments in [
        &["show", BILLING][..],
        &["show", BILLING, "--json"],
        &["completions", "bash"],
        &["--help"],
    ] {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        let ran = Ran::of(sandbox.clarify(arguments).stdout(Stdio::from(writer)));
        assert_eq!((ran.code, ran.err.as_str()), (0, ""));
    }
}

#[test]
fn the_schemas_fit_the_files_and_the_outputs() {
    let sandbox = Sandbox::with_samples();
    let validator =
        |name: &str| jsonschema::validator_for(&sandbox.json(0, &["schema", name])).unwrap();
    let file = |path: &str| serde_json::from_str(&sandbox.read(path)).unwrap();
    sandbox.json(0, &["convert", DECISIONS, "-o", "converted.json"]);
    let cases = [
        ("clarifications.json", file(RETURNS)),
        ("decisions.json", file("converted.json")),
        ("answer-evaluation.json", file("warehouse-returns/answer-evaluation.json")),
        ("plan.json", file(PLAN)),
        ("show", sandbox.json(0, &["show", RETURNS])),
        ("check", sandbox.check("support-routing")),
        ("list", sandbox.json(0, &["list"])),
        ("refine-plan", sandbox.json(0, &["refine", "plan", "warehouse-returns"])),
        ("error", sandbox.json(2, &["show", "missing.md"])),
    ];
    for (name, value) in cases {
        let validator = validator(name);
        assert_eq!(validator.validate(&value).map_err(|error| error.to_string()), Ok(()), "{name}");
        assert!(!validator.is_valid(&serde_json::json!({})), "{name} accepts anything");
    }
    list(&sandbox.json(0, &["schema"])["schemas"])
        .for_each(|name| drop(validator(name.as_str().unwrap())));
}

#[test]
fn the_verbose_log_names_files_and_holds_none_of_their_text() {
    let sandbox = Sandbox::new();
    sandbox.write_rested("clarifications.md", "### Q1: Walrus?\nA. Narwhal\n\n**Answer:**\n");
    let answer = |choice| {
        ["answer", "clarifications.md", "Q1", "--choice", choice, "--text", "Beluga", "--json"]
    };
    assert_eq!(sandbox.run(&answer("A")).err, "");
    let log = ["A", "Orca"]
        .map(|choice| sandbox.run(&[&answer(choice)[..], &["--verbose"]].concat()).err)
        .concat();
    assert!(
        ["clarifications.md", "save", "not saved"].iter().all(|word| log.contains(word)),
        "{log}"
    );
    assert!(
        !["Walrus", "Narwhal", "Beluga", "Orca"].iter().any(|word| log.contains(word)),
        "{log}"
    );
}
