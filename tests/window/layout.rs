//! What only a real engine lays out, loads and forbids.

use serde_json::json;

use crate::sandbox::{Sandbox, until};
use crate::screen::Theme;
use crate::window::{ENTER, Window, card};

#[test]
fn arabic_runs_right_to_left_tables_scroll_and_pictures_load_but_no_script_does() {
    let sandbox = Sandbox::new();
    sandbox.add_pricing();
    let window = Window::open(&sandbox, "pricing");
    window.resize(800, 800);
    let is_mirrored = |id| {
        window.eval(&format!(
            "const left = (part) => document.querySelector(`{} ${{part}}`).getBoundingClientRect().left;
             return left('.choice .letter') > left('.choice .written')",
            card(id)
        ))
    };
    window.wait_for(&format!("{} .choice", card("Q3")));
    assert_eq!(["R1.1", "Q2", "Q3"].map(is_mirrored), [false, true, true]);

    window.click(&format!("{} .folded", card("Q1")));
    window.wait_for(".wide-table");
    let layout = "const table = document.querySelector('.wide-table'), range = new Range();
        range.selectNodeContents(table.querySelector('td + td'));
        return [table.scrollWidth > table.clientWidth, range.getClientRects().length]";
    assert_eq!(window.eval(layout), json!([true, 1]));
    let pictures = "return [...document.querySelectorAll('main img')].map((each) => [each.alt, each.naturalWidth])";
    until("the picture shows", || {
        (window.eval(pictures) == json!([["The three tiers", 180]])).then_some(())
    });

    let inline_script = "const script = document.createElement('script'); script.textContent = 'window.ran = true'; document.body.append(script); return 'ran' in window";
    assert_eq!(window.eval(inline_script), false, "the CSP is in force");
}

#[test]
fn dark_and_at_twice_the_size_the_bars_leave_room_and_a_search_marks_its_words() {
    let sandbox = Sandbox::with_samples();
    let window = Window::start(&sandbox, &["subscription-billing"], Theme::Dark);
    window.wait_for(".clarify[data-theme=dark]");
    window.zoom_in();
    let layout = "const name = document.querySelector('h1');
        return [document.querySelector('main').offsetTop < innerHeight / 5, name.scrollWidth <= name.clientWidth]";
    assert_eq!(window.eval(layout), json!([true, true]));
    window.keys(&format!("/overdue{ENTER}"));
    window.expect_focus("Q12");
    window.wait_for(".side-rail[data-open=false]");
    let marked = "return [...CSS.highlights.get('clarify-found')].map(String)[0].toLowerCase()";
    assert_eq!(window.eval(marked), "overdue");
}
