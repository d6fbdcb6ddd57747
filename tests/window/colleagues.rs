//! A colleague in a real browser, and the person in the real window.

use crate::sandbox::{DEALS, Ran, Sandbox, program, until};
use crate::screen::Theme;
use crate::window::{Window, card};

const FILE: &str = "deals/clarifications.md";

#[test]
fn the_page_is_answered_from_a_file_and_its_reply_finds_the_rewritten_questions() {
    let sandbox = Sandbox::new();
    sandbox.write_rested(FILE, DEALS);
    sandbox.json(0, &["handoff", FILE, "--to", "Sam", "-o", "page.html"]);
    let browser = Window::browse(&sandbox, "page.html", Theme::Light);
    browser.click("[data-id=Q1] [value=B]");
    browser.click("[data-id=Q1] textarea");
    browser.keys("over <b>5%</b>");
    browser.click("[data-id=Q2] [value=A]");
    browser.click("[data-id=Q3] [value=A]");
    browser.click("[data-id=Q3] .pass");
    browser.eval("document.querySelector('#name').value = ''");
    browser.click("#name");
    browser.keys("Sam Ortiz");
    browser.reload();
    browser.press("Copy reply");
    browser.see("#status", "It covers 3 of 3.");
    browser.expect_accessible("the page");
    assert_eq!(browser.eval("return performance.getEntriesByType('resource').length"), 0);
    // As a mail program wraps, quotes and curls it.
    let curled: Vec<char> =
        browser.text("#reply").replace(":\"", ":“").replace('"', "”").chars().collect();
    let lines = curled.chunks(76).map(|line| format!("> {}\r\n", String::from_iter(line)));
    sandbox.write("reply.json", lines.collect::<String>());
    drop(browser);

    let mut questions: Vec<_> =
        DEALS.split("### Q").skip(1).map(|question| question[1..].trim_end()).collect();
    questions.rotate_left(1);
    let rewritten: Vec<_> = questions
        .iter()
        .zip(1..)
        .map(|(question, number)| format!("### Q{number}{question}\n"))
        .collect();
    sandbox.write_rested(
        FILE,
        rewritten.join("\n").replace("A. Sales\nB. Finance", "A. Finance\nB. Sales"),
    );

    // A path that is passed to the running app goes the way of one that is dropped on it.
    let window = Window::open(&sandbox, ".");
    window.leave();
    window.see(".asked", "Sam was asked Q1 Ceiling");
    Ran::of(
        window.screen.command(&sandbox, program("clarify-desktop"), Theme::Light).arg("reply.json"),
    );
    window.see(".reply .preview", "Approver (sent as Q1)");
    assert!(!sandbox.read(FILE).contains("5%"));
    window.press("Add 3 answers");
    window.see(&card("Q3"), "From Sam Ortiz");
    let said = |id| {
        let question = sandbox.question(FILE, id);
        let answer = &question["answer"];
        format!("{} {} {} {}", question["title"], answer["choices"], answer["text"], answer["by"])
            .replace('"', "")
    };
    assert_eq!(
        ["Q1", "Q2", "Q3"].map(said),
        [
            "Ceiling [A]  Sam Ortiz",
            "Renewals null null null",
            "Approver [A] over <b>5%</b> Sam Ortiz"
        ]
    );
}

#[test]
fn the_page_gives_a_stranger_the_context_and_loses_nothing() {
    let sandbox = Sandbox::new();
    sandbox.write_rested(
        FILE,
        DEALS
            .replace("---\n###", "---\n# Deals\n\nWe sell to schools.\n\n## Discounts\n\n###")
            .replace("Ceiling", "السقف"),
    );
    sandbox.json(0, &["handoff", FILE, "--to", "Sam", "-o", "page.html"]);
    let browser = Window::browse(&sandbox, "page.html", Theme::Dark);
    ["We sell to schools.", "Discounts", "Must be answered"]
        .iter()
        .for_each(|words| browser.see("main", words));
    browser.expect_accessible("the page, dark");
    browser.screenshot(&std::path::Path::new(env!("CARGO_TARGET_TMPDIR")).join("page.png"));
    assert_eq!(browser.eval("return [document.documentElement.scrollWidth, getComputedStyle(document.querySelector('[data-id=Q2] h2')).direction]"), serde_json::json!([375, "rtl"]));

    browser.in_new_tab(&sandbox.path("page.html"), || {
        browser.click("[data-id=Q1] [value=B]");
        browser.click("[data-id=Q1] textarea");
        browser.keys(&"It has the budget. ".repeat(9));
    });
    browser.click("[data-id=Q2] [value=A]");
    browser.click("[data-id=Q3] [value=A]");
    browser.click("[data-id=Q1] .clear");
    browser.press("Undo");
    assert_eq!(browser.eval("const note = document.querySelector('textarea'); return note.scrollHeight <= note.offsetHeight && note.offsetHeight > 80"), true);
    browser.press("Save reply");
    let saved = until("it is saved", || {
        let mut files =
            std::fs::read_dir(sandbox.path("downloads")).ok()?.map(|file| file.unwrap().path());
        files.find(|file| file.extension().is_some_and(|end| end == "json"))
    });
    assert!(saved.to_str().unwrap().contains("/deals-reply-from-Sam-20"));
    sandbox.json(0, &["receive", FILE, saved.to_str().unwrap()]);
    assert!(
        sandbox.read(FILE).contains("It has the budget.")
            && sandbox.question(FILE, "Q3")["open"] == false
    );

    // A second tap unpicks, and the next reply withdraws that answer.
    browser.click("[data-id=Q3] [value=A]");
    browser.press("Copy reply");
    browser.see("#status", "It covers 2 of 3.");
    sandbox.json(0, &["receive", FILE, &browser.text("#reply")]);
    assert_eq!(sandbox.question(FILE, "Q3")["open"], true);
}

#[test]
fn prose_is_placed_by_the_person_with_no_retyping() {
    let sandbox = Sandbox::new();
    sandbox.write_rested(FILE, DEALS);
    sandbox.json(0, &["handoff", FILE, "--to", "Sam"]);
    let window = Window::open(&sandbox, "deals");
    window.command("Add a colleague");
    window.click("[name=reply]");
    window.keys("Finance should sign these off. It must never carry over.");
    window.wait_for(".unplaced li + li");
    window.see(".dialog-foot", "Add 0 answers");
    window.click(".unplaced li + li select");
    window.click(".unplaced li + li option:nth-child(4)");
    window.see(".reply .preview", "Renewals");
    window.press("Add 1 answer");
    window.see(&card("Q3"), "From Sam");
    assert_eq!(sandbox.question(FILE, "Q3")["answer"]["text"], "It must never carry over.");
    assert_eq!(sandbox.question(FILE, "Q1")["open"], true);
}
