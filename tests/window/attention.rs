//! The window while the person is in another one.

use std::fs::File;

use crate::sandbox::{DEALS, KITES, Sandbox, Team, until};
use crate::screen::{Group, Theme};
use crate::window::Window;

#[track_caller]
fn expect_title(window: &Window, title: &str) {
    let shown =
        || window.xdotool(&["search", "--onlyvisible", "--name", "Clarify$", "getwindowname"]);
    until(title, || (shown().trim() == title).then_some(()));
}

#[test]
fn a_burst_makes_one_notification_and_a_count_in_the_title() {
    let sandbox = Sandbox::new();
    sandbox.write_rested("kites/clarifications.md", KITES);
    sandbox.choose("kites/clarifications.md", "Q1", "A");
    let window = Window::open(&sandbox, ".");
    let heard = File::create(sandbox.path("../heard")).unwrap();
    let mut monitor = window.screen.command(&sandbox, "dbus-monitor", Theme::Light);
    let _monitor = Group::printing_to(monitor.arg("member=Notify"), heard);
    let hears = |text: &str| until(text, || sandbox.read("../heard").contains(text).then_some(()));
    let look = |is_at_page: bool| {
        if is_at_page {
            window.look_at_page()
        } else {
            window.look_away()
        }
        until("the focus follows", || {
            (window.eval("return document.hasFocus()") == is_at_page).then_some(())
        });
    };
    hears("NameLost");

    look(false);
    sandbox.write("deals/clarifications.md", DEALS);
    sandbox.write("kites/clarifications.md", KITES);
    expect_title(&window, "(4) Clarify");
    hears("1 dropped answer and 3 new questions");
    look(true);
    expect_title(&window, "Clarify");

    let toggle = || {
        window.press("Menu");
        window.click("[cmdk-item]");
        window.click("[name=notifications]");
        window.press("Save");
        window.wait_until_gone(".dialog");
    };
    toggle();
    look(false);
    sandbox.write("quiet/clarifications.md", KITES.replace("Which", "What"));
    expect_title(&window, "(2) Clarify");
    toggle();
    sandbox.write("loud/clarifications.md", KITES.replace("Which", "Whose"));
    hears("\"loud\"");
    assert_eq!(sandbox.read("../heard").matches("member=Notify").count(), 2);
}

#[test]
fn a_question_that_is_pushed_to_a_watched_repository_makes_a_notification() {
    let ((team, engineer), sandbox) = (Team::start(&[]), Sandbox::new());
    sandbox.json(0, &["remote", "add", &team.address()]);
    let window = Window::start(&sandbox, &[], Theme::Light);
    let heard = File::create(sandbox.path("../heard")).unwrap();
    let mut monitor = window.screen.command(&sandbox, "dbus-monitor", Theme::Light);
    let _monitor = Group::printing_to(monitor.arg("member=Notify"), heard);
    let hears = |text: &str| until(text, || sandbox.read("../heard").contains(text).then_some(()));
    hears("NameLost");
    window.see(".inbox", "Repositories");
    window.look_away();
    until("the focus follows", || {
        (window.eval("return document.hasFocus()") == false).then_some(())
    });

    engineer.git("switch -qc kites");
    engineer.write_rested("kites/clarifications.md", KITES);
    engineer.push();
    sandbox.json(0, &["remote", "sync"]);
    hears("2 new questions");
    window.see(".inbox .branch", "kites · Test");
}
