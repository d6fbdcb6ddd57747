use serde_json::json;

use crate::sandbox::{Sandbox, program, until};
use crate::screen::Theme;
use crate::window::{DOWN, ENTER, RIGHT, Window, card};
use crate::{DATABASE, execute, stored_answer};

fn researched(sandbox: &Sandbox) -> Window {
    let window =
        Window::of_program(&program("skill-builder-host"), sandbox, &[DATABASE], Theme::Light);
    window.press("Travel expenses");
    window.see(".empty", "No questions yet");
    window.press("Run the agent");
    window.wait_for(&card("Q1"));
    window
}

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

    execute(&sandbox, "UPDATE questions SET answer_choice = NULL, answer_text = NULL");
    window.press("Restore");
    is_stored();

    window.press("Run the agent");
    window.see(&card("Q1"), "Dana answered this");
    assert_eq!(window.text(".recovery"), "");
    window.press("Use it again");
    is_stored();

    expect_disabled(&window, "");
    execute(&sandbox, "UPDATE question_sets SET scope_recommendation = 1");
    expect_disabled(&window, "Detailed research\nConfirm decisions\nGenerate skill");
    window.press("Keep this scope");
    expect_disabled(&window, "");
}

#[test]
fn two_screens_on_a_page_keep_their_keys_and_one_is_read_only() {
    let sandbox = Sandbox::new();
    let window = researched(&sandbox);
    window.press("Confirm decisions");
    window.press("Run the agent");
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
