//! What only a real engine lays out, loads and forbids.

use std::path::Path;

use serde_json::json;

use crate::sandbox::{Ran, Sandbox, program, until};
use crate::screen::{Group, HEIGHT, Screen, Theme, WIDTH};
use crate::window::{CONTROL, ENTER, Window, card};

#[test]
fn arabic_runs_right_to_left_tables_scroll_and_pictures_load_but_no_script_does() {
    let sandbox = Sandbox::new();
    sandbox.add_pricing();
    let window = Window::open(&sandbox, "pricing");
    window.resize(800, 800);
    let is_mirrored = |id| {
        window.eval(&format!(
            "const left = (part) => document.querySelector(`{} ${{part}}`).getBoundingClientRect().left;
             return left('.choice .letter') > left('.choice .written') && left('h3 .id') > innerWidth / 2",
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
fn three_questions_fit_900_pixels_and_the_window_fits_a_display_at_200_percent() {
    let sandbox = Sandbox::with_samples();
    let window = Window::open(&sandbox, "subscription-billing");
    // What a title bar and a menu bar leave of 900.
    window.resize(1300, 840);
    window.rest();
    let bottom = format!("document.querySelector(`{}`).getBoundingClientRect().bottom", card("Q3"));
    assert_eq!(window.eval(&format!("return {bottom} <= innerHeight")), true);
    drop(window);

    let screen = Screen::start();
    let command = |program: &Path| screen.command(&sandbox, program, Theme::Light);
    let _app = Group::start(command(&program("clarify-desktop")).env("GDK_SCALE", "2"));
    let search = ["search", "--onlyvisible", "--name", "Clarify$", "getwindowgeometry", "--shell"];
    let geometry = until("the window shows", || {
        Some(Ran::of(command("xdotool".as_ref()).args(search)).out).filter(|out| !out.is_empty())
    });
    let size =
        |name| geometry.lines().find_map(|line| line.strip_prefix(name)?.parse::<u64>().ok());
    assert!(size("WIDTH=").unwrap() <= WIDTH && size("HEIGHT=").unwrap() <= HEIGHT, "{geometry}");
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
    window.chord(&[CONTROL, 'f']);
    window.keys(&format!("overdue{ENTER}"));
    window.expect_focus("Q12");
    window.wait_for(".side-rail[data-open=false]");
    let marked = "return [...CSS.highlights.get('clarify-found')].map(String)[0].toLowerCase()";
    assert_eq!(window.eval(marked), "overdue");
}
