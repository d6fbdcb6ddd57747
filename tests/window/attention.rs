//! The window while the person is in another one, and a second launch.

use std::fs::File;

use crate::sandbox::{DEALS, KITES, Ran, Sandbox, program, until};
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
    let look_at = |x, y, has_focus: bool| {
        window.xdotool(&["mousemove", x, y]);
        until("the focus follows", || {
            (window.eval("return document.hasFocus()") == has_focus).then_some(())
        });
    };
    hears("NameLost");

    look_at("1390", "990", false);
    sandbox.write("deals/clarifications.md", DEALS);
    sandbox.write("kites/clarifications.md", KITES);
    expect_title(&window, "(4) Clarify");
    hears("1 dropped answer and 3 new questions");
    look_at("600", "20", true);
    expect_title(&window, "Clarify");

    let toggle = || {
        window.press("Settings");
        window.click("[name=notifications]");
        window.press("Save");
        window.wait_until_gone(".dialog");
    };
    toggle();
    look_at("1390", "990", false);
    sandbox.write("quiet/clarifications.md", KITES.replace("Which", "What"));
    expect_title(&window, "(2) Clarify");
    window.xdotool(&["sleep", "3"]);
    toggle();
    sandbox.write("loud/clarifications.md", KITES.replace("Which", "Whose"));
    hears("\"loud\"");
    assert_eq!(sandbox.read("../heard").matches("member=Notify").count(), 2);
}

#[test]
fn a_second_launch_opens_its_path_in_the_running_window_of_the_same_data_folder() {
    let sandbox = Sandbox::with_samples();
    let window = Window::open(&sandbox, "subscription-billing");
    let launch = || window.screen.command(&sandbox, program("clarify-desktop"), Theme::Light);
    assert_eq!(Ran::of(launch().arg("warehouse-returns")).code, 0);
    window.see("h1", "warehouse-returns");

    let _other = Group::start(
        launch().arg("audit-export").env("CLARIFY_DATA_DIR", sandbox.path("../other")),
    );
    let windows =
        || window.xdotool(&["search", "--onlyvisible", "--name", "Clarify$"]).lines().count();
    until("it has a window of its own", || (windows() == 2).then_some(()));
    assert_eq!(window.text("h1"), "warehouse-returns");
}
