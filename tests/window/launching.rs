//! Starting the app's program.

use crate::sandbox::{BILLING, KITES, Ran, Sandbox, program, repository, until};
use crate::screen::{Group, Theme};
use crate::window::{ENTER, Window};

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

#[test]
fn with_no_display_the_app_says_so_and_the_tour_shows_the_main_job() {
    let sandbox = Sandbox::new();
    let mut app = sandbox.command(program("clarify-desktop"));
    let ran = Ran::of(app.env_remove("DISPLAY").env("GDK_BACKEND", "x11"));
    assert_eq!((ran.code, ran.err.lines().count()), (3, 1), "{}", ran.err);
    assert!(ran.err.contains("no display"));

    let tour =
        Ran::of(sandbox.command(repository().join("scripts/tour.sh")).arg(program("clarify")));
    let verdicts: Vec<_> = tour
        .out
        .lines()
        .filter_map(|line| line.split_once("  stage:"))
        .map(|(word, _)| word)
        .collect();
    assert_eq!(
        (tour.code, verdicts),
        (0, vec!["Blocked", "Blocked", "Blocked", "Ready"]),
        "{}",
        tour.out
    );
}

#[test]
fn the_log_is_capped_and_holds_no_answer() {
    let sandbox = Sandbox::with_samples();
    let log = sandbox.write(sandbox.data_dir().join("logs/clarify.log"), "old\n".repeat(300_000));
    let window = Window::open(&sandbox, "subscription-billing");
    window.expect_focus("Q1");
    window.pick("Q1", "C");
    window.keys(&format!("Walrus{ENTER}"));
    until("the answer is saved", || sandbox.read(BILLING).contains("Walrus").then_some(()));
    let text = std::fs::read_to_string(log).unwrap();
    assert!(
        text.contains("save") && text.len() < 10_000 && !text.contains("Walrus"),
        "{text:.300}"
    );
}

#[test]
fn a_large_inbox_starts_with_its_last_rows_and_corrects_them() {
    let sandbox = Sandbox::new();
    (0..300)
        .for_each(|number| sandbox.write_rested(format!("kite-{number}/clarifications.md"), KITES));
    sandbox.write("newest/clarifications.md", KITES);
    let window = Window::open(&sandbox, ".");
    window.see(".group-head", "301");
    drop(window);

    std::fs::remove_dir_all(sandbox.path("newest")).unwrap();
    let window = Window::open(&sandbox, ".");
    window.see(".group-head", "300");
    assert_eq!(window.eval("return clarifyLastInbox.projects[0].name"), "newest");
    assert!(!window.text(".project-row").contains("newest"));

    // A start leaves them in place, or one that is cut short would cost the next its rows.
    let cache = sandbox.data_dir().join("inbox.cache");
    let is_corrected = || !std::fs::read_to_string(&cache).unwrap().contains("newest");
    until("they are kept", || is_corrected().then_some(()));
    drop(window);
    let written = || cache.metadata().unwrap().modified().unwrap();
    let before = written();
    Window::open(&sandbox, ".").see(".group-head", "300");
    assert_eq!(written(), before);
}
