use serde_json::json;

use crate::page::{researched, rewrite, run};
use crate::sandbox::{Sandbox, until};
use crate::stored_answer;
use crate::window::{CONTROL, DOWN, ENTER, RIGHT, Window, card};

#[track_caller]
fn expect_disabled(window: &Window, steps: &str) {
    until(steps, || (window.text("[aria-label=Steps] :disabled") == steps).then_some(()));
}

#[test]
fn an_answer_reaches_the_database_and_outlives_an_agents_rows_and_a_guard_disables_steps() {
    let sandbox = Sandbox::new();
    let window = researched(&sandbox);
    let is_stored =
        || until("Q1 is stored", || (stored_answer(&sandbox, "Q1") == "B: Finance").then_some(()));
    window.click(&format!("{} h3", card("Q1")));
    window.keys(&format!("b{ENTER}"));
    window.expect_focus("Q2");
    is_stored();
    assert!(!window.text(".clarify button").contains("Explain"), "this window may run no agent");

    rewrite(
        &window,
        &sandbox,
        "UPDATE clarification_questions SET answer_choice = NULL, answer_text = NULL",
    );
    window.press("Restore");
    is_stored();

    window.press("Run the agent");
    window.see(&card("Q1"), "Dana answered this");
    assert_eq!(window.text(".recovery"), "");
    window.press("Use it again");
    is_stored();

    expect_disabled(&window, "");
    rewrite(
        &window,
        &sandbox,
        "UPDATE clarifications SET scope_recommendation = 1, error_message = 'It broke.'",
    );
    expect_disabled(&window, "Detailed research\nConfirm decisions\nGenerate skill");
    window.see(".alerts", "The agent finds the scope too broad");
    window.see(".alerts", "It broke.");
    assert_eq!(window.text(".alerts button"), "", "this host lets the person overrule neither");
}

#[test]
fn the_first_step_shows_nothing_of_the_later_ones_and_fits_a_small_window() {
    let sandbox = Sandbox::new();
    let window = researched(&sandbox);
    run(&window, "Detailed research");
    run(&window, "Confirm decisions");
    window.click("[data-decision=D1] :is(.folded, h3)");
    window.see("[data-decision=D1]", "The skill looks the manager up.");
    assert_eq!(window.text("[data-decision=D1] :is(textarea, .card-foot)"), "", "it is resolved");

    window.resize(900, 600);
    window.press("Research");
    window.wait_for(&card("Q4"));
    assert_eq!(window.text("[data-depth='1'], .alerts [data-alert], .reminder"), "");
    let is_on_top =
        "const choice = document.querySelector('article input[type=radio]').closest('label');
        const { x, bottom } = choice.getBoundingClientRect();
        return choice.contains(document.elementFromPoint(x + 8, bottom - 2))";
    assert_eq!(window.eval(is_on_top), true);
    window.click("[aria-label='Search, sections and tools']");
    window.press("Autofill");
    window.press("Fill 3 questions");
    until("it is filled", || (!stored_answer(&sandbox, "Q4").is_empty()).then_some(()));
    assert_eq!(stored_answer(&sandbox, "R4.1"), "");
}

#[test]
fn two_screens_on_a_page_keep_their_keys_and_one_is_read_only() {
    let sandbox = Sandbox::new();
    let window = researched(&sandbox);
    run(&window, "Confirm decisions");
    expect_disabled(&window, "Generate skill");
    window.click("[data-decision=D2] :is(.folded, h3)");
    window.click("[aria-label='Find a skill']");
    window.keys("r");
    window.click(&format!("{} h3", card("Q1")));
    window.keys(&format!("b{RIGHT}{DOWN}"));
    window.expect_focus("Q2");
    assert_eq!(
        window.text(
            "[aria-label='Your answers'] :is(textarea, .card .button, input:enabled[type=radio])"
        ),
        ""
    );
    assert_eq!(window.text("[aria-label='Find a skill']"), "r");

    window.click(".collapser");
    window.wait_until_gone(&card("Q1"));
    window.wait_for(&card("Q3"));
    expect_disabled(&window, "Generate skill");
    window.click("[data-decision=D2] :is(.folded, h3)");
    window.keys(RIGHT);
    expect_disabled(&window, "");
    assert_eq!([stored_answer(&sandbox, "Q1"), stored_answer(&sandbox, "Q2")], ["", ""]);

    window.click("[data-decision=D2] :is(.folded, h3)");
    window.choose("Go to Q3");
    window.wait_for(&format!("[aria-label=Decisions] {}", card("Q3")));
    window.press("Back to the decisions");
    window.wait_for("[data-decision=D2]");

    window.press("Generate skill");
    window.see("main li", "Claims are paid within a week.");
    window.press("Take the advice on Q3");
    until("the hook saves", || {
        (stored_answer(&sandbox, "Q3") == "A: With the next salary").then_some(())
    });
}

#[test]
fn it_takes_the_hosts_theme_and_neither_sides_styles_reach_the_other() {
    let sandbox = Sandbox::new();
    let window = researched(&sandbox);
    window.press("Dark theme");
    let colour = |selector| {
        window.eval(&format!(
            "return getComputedStyle(document.querySelector('{selector}')).backgroundColor"
        ))
    };
    assert_eq!(colour(".card"), colour("nav"));
    let reached = "const found = [];
        const walk = (rules, layer) => [...rules].forEach((rule) => {
            if (!rule.selectorText) return walk(rule.cssRules ?? [], rule instanceof CSSLayerBlockRule ? rule.name : layer);
            const strays = layer === 'utilities' ? '.clarify *' : layer ? ':not(*)' : 'body :not(.clarify, .clarify *)';
            const matches = [...document.querySelectorAll(rule.selectorText)];
            found.push(matches.some((each) => each.matches(strays)) ? rule.selectorText : null);
        });
        [...document.styleSheets].forEach((sheet) => walk(sheet.cssRules));
        return [found.length > 100, found.filter(Boolean)]";
    assert_eq!(window.eval(reached), json!([true, []]));
}

#[test]
fn a_link_is_legible_where_the_hosts_accent_is_pale() {
    let sandbox = Sandbox::new();
    let window = researched(&sandbox);
    window
        .eval("document.documentElement.style = '--primary: #00b4d8; --primary-foreground: #000'");
    rewrite(
        &window,
        &sandbox,
        "UPDATE clarification_questions SET text = 'See [the rules](https://example.com).'",
    );
    window.see(&card("Q1"), "the rules");
    window.expect_legible("a host's questions");
}

#[test]
fn no_screen_speaks_of_files_or_lines() {
    let sandbox = Sandbox::new();
    let window = researched(&sandbox);
    let expect_none_beside = |sql: &str, sign: &str| {
        rewrite(&window, &sandbox, sql);
        window.see("main", sign);
        window.eval("document.querySelectorAll('details').forEach((each) => each.open = true)");
        window.rest();
        let technical = r"return [...document.querySelectorAll('.clarify, .clarify [title]')]
            .flatMap((each) => (each.title || each.innerText).split('\n'))
            .filter((text) => /\b(files?|lines?|folders?|json)\b|\/skills/i.test(text))";
        assert_eq!(window.eval(technical), json!([]), "after {sql}");
    };
    expect_none_beside(
        "UPDATE clarification_questions SET answer_choice = 'A', answer_text = 'For now' WHERE question_id = 'Q1'",
        "For now",
    );
    expect_none_beside("DELETE FROM clarification_questions WHERE question_id = 'Q3'", "withdrawn");
    window.pick("Q2", "A");
    window.see(&card("Q2"), "Saved");
    expect_none_beside(
        "UPDATE clarification_questions SET answer_choice = NULL, answer_text = NULL WHERE question_id = 'Q2'",
        "Restore",
    );
    run(&window, "Confirm decisions");
    window.click("[data-decision=D1] :is(.folded, h3)");
    expect_none_beside("UPDATE decision_items SET original_question = 'Q1'", "For now");
    expect_none_beside("ALTER TABLE decision_items RENAME TO other", "cannot be");
}

#[test]
fn a_screen_undoes_what_was_done_on_it_and_nothing_of_another_step() {
    let sandbox = Sandbox::new();
    let window = researched(&sandbox);
    let answer = |id, letter| {
        window.pick(id, letter);
        window.see(&card(id), "Saved");
    };
    run(&window, "Detailed research");
    answer("R1.1", "A");
    window.press("Research");
    window.wait_until_gone(&card("R1.1"));
    answer("Q2", "B");
    window.chord(&[CONTROL, 'z']);
    window.see(".toast", "Q2 was undone");
    window.chord(&[CONTROL, 'z']);
    window.see(".toast", "nothing to undo");
    assert_eq!(stored_answer(&sandbox, "Q2"), "");
    assert!(stored_answer(&sandbox, "R1.1").starts_with("A"));
    window.chord(&[CONTROL, 'y']);
    window.see(".toast", "Q2 was redone");
}
