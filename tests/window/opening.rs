use crate::sandbox::{BILLING, Ran, Sandbox, program, repository, until};
use crate::screen::Theme;
use crate::window::{ENTER, Window, card};

#[test]
fn the_sample_is_a_copy() {
    let sandbox = Sandbox::new();
    let window = Window::start(&sandbox, &[], Theme::Light);
    window.press("Try a sample");
    window.expect_focus("Q1");
    window.keys("c");
    window.see(&card("Q1"), "Saved");

    let read = |folder: std::path::PathBuf| std::fs::read_to_string(folder.join(BILLING)).unwrap();
    assert!(read(sandbox.data_dir().join("Samples")).contains("**Answer:** C"));
    assert!(!read(repository().join("fixtures/projects")).contains("**Answer:** C"));
}

#[test]
fn a_folder_from_the_native_dialog_opens_as_a_live_inbox() {
    let sandbox = Sandbox::with_samples();
    let window = Window::start(&sandbox, &[], Theme::Light);
    window.press("Open folder");
    window.pick_in_dialog("Open a folder", &sandbox.path(""));

    window.see(".inbox > section:first-child", "company-operations");
    assert_eq!(window.text(".inbox h2"), "Waiting for you 6\nWatching");
    sandbox.write("later/on/clarifications.md", "### Q1: Ready?\n**Answer:** Yes\n");
    window.see(".inbox", "1 of 1");
}

#[test]
fn the_folders_and_the_position_come_back() {
    let sandbox = Sandbox::with_samples();
    let window = Window::open(&sandbox, ".");
    window.press("subscription-billing");
    window.expect_focus("Q1");
    window.keys(&ENTER.repeat(11));
    let key = sandbox.question(BILLING, "Q12")["key"].as_str().unwrap().to_owned();
    let settings = sandbox.data_dir().join("settings.json");
    until("the position is stored", || {
        std::fs::read_to_string(&settings).unwrap().contains(&key).then_some(())
    });
    drop(window);

    let window = Window::start(&sandbox, &[], Theme::Light);
    window.expect_focus("Q12");
    window.press("Inbox");
    window.press("Stop watching Projects");
    window.see(".welcome .places", "Projects");
    window.press("Projects");
    window.see(".inbox", "warehouse-returns");
}

#[test]
fn a_path_that_does_not_exist_is_explained() {
    let window = Window::open(&Sandbox::new(), "nowhere");
    window.see(".toast", "That could not be opened");
    window.wait_for(".welcome");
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
    assert_eq!((tour.code, verdicts), (0, vec!["Blocked", "Blocked", "Ready"]), "{}", tour.out);
}

#[test]
fn the_log_is_capped_and_holds_no_answer() {
    let sandbox = Sandbox::with_samples();
    let log = sandbox.write(sandbox.data_dir().join("logs/clarify.log"), "old\n".repeat(300_000));
    let window = Window::open(&sandbox, "subscription-billing");
    window.expect_focus("Q1");
    window.keys(&format!("cnWalrus{ENTER}"));
    until("the answer is saved", || sandbox.read(BILLING).contains("Walrus").then_some(()));
    let text = std::fs::read_to_string(log).unwrap();
    assert!(
        text.contains("save") && text.len() < 10_000 && !text.contains("Walrus"),
        "{text:.300}"
    );
}
