//! How a project's text, and what needs attention in it, is shown.

use serde_json::json;

use crate::sandbox::{BILLING, Sandbox, until};
use crate::window::{ENTER, Window, card};

fn pricing() -> (Sandbox, Window) {
    let sandbox = Sandbox::new();
    sandbox.add_pricing();
    sandbox.write("outside.svg", sandbox.read("pricing/tiers.svg"));
    sandbox.install("xdg-open", r#"echo "$1" >> ../opened"#);
    sandbox.write("../opened", "");
    let window = Window::open(&sandbox, "pricing");
    window.resize(800, 800);
    (sandbox, window)
}

#[test]
fn a_link_shows_its_address_first_and_only_the_projects_own_pictures_load() {
    let (sandbox, window) = pricing();
    window.click(&format!("{} .folded", card("Q1")));
    window.wait_for(".no-picture[title*=outside]");
    let pictures = "return [...document.querySelectorAll('main img')].map((each) => [each.alt, each.naturalWidth])";
    until("the picture shows", || {
        (window.eval(pictures) == json!([["The three tiers", 180]])).then_some(())
    });
    assert_eq!(window.text(&format!("{} .link", card("Q1"))), "current list\nA chart on the web");

    window.press("current list");
    window.see(".dialog", "https://example.com/prices?region=all");
    assert_eq!(sandbox.read("../opened"), "");
    window.press("Open in the browser");
    until("it is opened", || {
        (sandbox.read("../opened") == "https://example.com/prices?region=all\n").then_some(())
    });
    let direct = "__TAURI_INTERNALS__.invoke('plugin:clarify|open_link', { address: 'file:///etc/hosts' }).then(done, done)";
    assert_eq!(window.eval_async(direct)["code"], "refused");
}

#[test]
fn tables_scroll_follow_ups_quote_and_arabic_runs_right_to_left() {
    let (_sandbox, window) = pricing();
    window.see(&format!("{} .follows", card("R1.1")), "Raise it — By a tenth, from January");
    window.see(&format!("{} .written .link", card("R1.1")), "Q3");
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
    assert!(!window.text("main").contains("Consolidated"));
    window.press("Details");
    window.see(&card("Q1"), "Consolidated from Finance Q2, Sales Q7");
}

#[test]
fn differences_are_marked_and_an_alert_stays_in_view() {
    let sandbox = Sandbox::with_samples();
    for id in 1..=12 {
        sandbox.say(BILLING, &format!("Q{id}"), "Refund within 30 days");
    }
    sandbox.write_rested(
        BILLING,
        sandbox
            .read(BILLING)
            .replace("within 30", "within 14")
            .replace("on a given day?", "at midnight?"),
    );
    let window = Window::open(&sandbox, "subscription-billing");
    window.expect_focus("Q13");
    window.see(".pinned", "The file now disagrees with 11 of your answers");
    window.see(".recovery mark", "30\n14");
    window.see(".recovery mark", "on a given day\nat midnight");

    window.press("Review");
    window.wait_until_gone(".pinned button");
    let is_in_view =
        "const top = (part) => document.querySelector(part).getBoundingClientRect().top;
        return top('.recovery h2') > top('.scroller')";
    assert_eq!(window.eval(is_in_view), true);
    window.press("Keep all mine");
    until("all are kept", || {
        (sandbox.read(BILLING).matches("within 30 days").count() == 11).then_some(())
    });
}

#[test]
fn at_twice_the_size_the_bars_leave_room_and_the_search_is_a_key_away() {
    let sandbox = Sandbox::with_samples();
    let window = Window::open(&sandbox, "subscription-billing");
    window.zoom_in();
    let layout = "const name = document.querySelector('h1');
        return [document.querySelector('main').offsetTop < innerHeight / 5, name.scrollWidth <= name.clientWidth]";
    assert_eq!(window.eval(layout), json!([true, true]));
    window.keys(&format!("/overdue{ENTER}"));
    window.expect_focus("Q12");
    window.wait_for(".side-rail[data-open=false]");
}
