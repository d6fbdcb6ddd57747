//! A tour of every screen, for the accessibility check and for the pictures in the docs.

use std::path::PathBuf;

use crate::host::{Host, PASSWORD};
use crate::sandbox::{
    BILLING, DECISIONS, KITES, RETURNS, Sandbox, Team, UNCLEAR, agent, program, repository, request,
};
use crate::screen::Theme;
use crate::window::{CONTROL, DOWN, ENTER, ESCAPE, RIGHT, UP, Window, card};

const WIDE: u32 = 1240;
const NARROW: u32 = 480;
/// The width of a window that is shown at 200%.
const ZOOMED: u32 = 620;

fn tour(theme: Theme, width: u32, visit: impl Fn(&Window, &str)) {
    let sandbox = Sandbox::with_samples();
    let app = program("clarify-desktop");
    let unnamed = ["-u", "CLARIFY_USER", app.to_str().unwrap()];
    let first_run = Window::of_program("/usr/bin/env".as_ref(), &sandbox, &unnamed, theme);
    first_run.wait_for(".welcome");
    visit(&first_run, "welcome");
    drop(first_run);

    let window = Window::start(&sandbox, &["."], theme);
    if width == ZOOMED {
        window.zoom_in()
    } else {
        window.resize(width, 800)
    }
    let open_sidebar = || {
        if width < WIDE {
            window.press("Search, sections and tools");
        }
    };
    let tool = |label: &str| {
        open_sidebar();
        window.press(label);
    };
    let at = |name: &str, selector: &str| {
        window.wait_for(selector);
        visit(&window, name);
    };
    let dialog = |name: &str, selector: &str| {
        at(name, selector);
        window.keys(ESCAPE);
        window.wait_until_gone(".dialog");
    };
    let enter = |project: &str| {
        window.leave();
        window.press(project);
    };
    at("inbox", ".projects");
    window.click("#query");
    window.keys("refund");
    at("found", ".hit");
    window.keys(ESCAPE);

    let stale = sandbox.read(BILLING);
    window.press("subscription-billing");
    window.expect_focus("Q1");
    window.keys(&format!("a{ENTER}{RIGHT}b - Guests never take up a seat."));
    window.see(&card("Q2"), "Saved");
    at("questions", ".folded");
    window.keys(&format!("{ENTER}{UP}a"));
    at("note-offered", ".question .banner");
    window.chord(&[CONTROL, 'z']);
    at("message-line", ".toast");
    window.keys(ENTER);
    window.press("More");
    at("card-menu", ".menu");
    window.keys(ESCAPE);
    window.press("Ask a colleague");
    at("ask", "[name=who]");
    window.keys(&format!("Finance{ENTER}"));
    window.press("Message to send");
    dialog("waiting", ".message");
    window.command("Add a colleague");
    window.click("[name=reply]");
    window.keys(&format!(
        "Hi! Q4: b - if finance agrees; Q5: A or B{ENTER}{ENTER}Trials need a card."
    ));
    dialog("reply", ".reply .unplaced li + li");
    tool("Autofill");
    at("autofill", ".preview");
    window.press("Fill 18");
    window.press("Close this message");
    at("autofilled", ".folded[data-source=autofilled]");
    window.command("Send");
    dialog("send", ".review .preview");
    window.chord(&[CONTROL, '/']);
    dialog("keys", ".keys");
    window.chord(&[CONTROL, 'k']);
    dialog("palette", "[cmdk-item]");
    window.command("Settings");
    dialog("settings", "#command");
    window.chord(&[CONTROL, 'f']);
    window.keys("seat");
    at("search", "[name=search][value=seat]");
    window.keys(&format!(" no such words{ENTER}"));
    at("no-match", ".empty");
    window.press("History");
    at("history", ".history li");
    window.press("Decisions");
    at("no-decisions", ".empty");

    window.press("Questions");
    window.press("Show all");
    window.command("Undo");
    window.press("Close this message");
    let rewritten = stale
        .replacen("**Answer:**", "**Answer:** C", 1)
        .replace("Which people take up a seat?", "Which people are billed?");
    sandbox.write(BILLING, rewritten);
    window.wait_for(".recovery");
    window.click(".reminder button");
    at("recovery", ".recovery");
    window.click(&format!("{} .banner p", card("Q3")));
    at("reworded", ".question .banner");

    enter("warehouse-returns");
    at("follow-ups", ".verdict");
    tool("Needs attention");
    at("verdicts", &card("Q6"));
    tool("Review my answers");
    at("by-hand", ".job textarea");
    window.press("Cancel");
    sandbox.set_agent("sh -c 'echo Invalid API key; exit 1'");
    tool("Review my answers");
    at("agent-failed", ".job [data-tone=bad]");
    sandbox.set_agent("sleep 600");
    window.press("Try again");
    at("agent-working", ".job [data-spins=true]");
    window.press("Cancel");
    window.press("Close");
    sandbox.set_agent(&agent());
    window.go_to("Q6");
    window.choose("Explain it");
    at("explained", ".question .banner strong + .written");
    sandbox.rewrite(RETURNS, "\"sections\": [", "\"sections\": [,");
    at("broken", ".banner[data-tone=bad]");
    enter("support-routing");
    at("decisions", ".decision");
    window.keys(&format!("{DOWN}Not at night."));
    at("objection", ".decision .reading");
    window.chord(&[CONTROL, 'z']);
    window.press("Close this message");
    window.press("Edit the words");
    at("settle", "[name=decision]");
    let undecided = sandbox.read(DECISIONS);
    window.keys(" Decided.");
    window.press("Save");
    window.wait_until_gone("[name=decision]");
    sandbox.write(DECISIONS, undecided);
    at("undone-decision", ".decision .banner");
    sandbox.rewrite(DECISIONS, "### D1", "### Note");
    at("removed-decision", ".alerts > .banner button[data-tone=quiet]");
    let lowered =
        sandbox.read(DECISIONS).replace("needs-review", "resolved").replace(": true", ": false");
    sandbox.write(DECISIONS, lowered.replace("office hours in one time zone", "round the clock"));
    window.see(".next-step", "removed its own guard");
    at("lowered", ".alerts .banner li");
    window.press("Send");
    dialog("send-lowered", ".review .preview");
    enter("company-operations");
    at("scope", ".scope");
    window.press("Message for the agent");
    dialog("message", ".message");
    enter("audit-export");
    at("mission", ".question");
    window.keys(&format!("Owners only{ENTER}One year{ESCAPE}"));
    window.press("See the plan");
    at("plan", ".steps");
    window.command("Send");
    dialog("send-plan", ".review .preview");
    enter("library-kiosk");
    at("korean", "[lang=ko]");
    open_sidebar();
    window.click(".contents-list button[title*=screen-questions]");
    at("japanese", "[lang=ja]");
    window.click("[data-active=true] input[value=A]");
    window.press("Send");
    window.press("Send");
    at("agents-turn", ".presence");
    sandbox.add_pricing();
    enter("pricing");
    at("right-to-left", ".follows");
    window.click(&format!("{} .folded", card("Q1")));
    at("table", ".written img");
    window.press("current list");
    dialog("link", ".dialog .technical");
    window.command("Put this project away");
    at("put-away", "[data-turn=nobody]");

    sandbox.write("kites/clarifications.md", UNCLEAR);
    enter("kites");
    at("unread", ".banner .quoted");
    sandbox.rewrite("kites/clarifications.md", "# Kites", "<<<<<<< HEAD");
    at("conflict", ".banner[data-tone=bad]");
    sandbox.write("kites/clarifications.md", KITES);
    window.wait_until_gone(".banner[data-tone=bad]");
    sandbox.write(
        "kites/clarifications.md",
        KITES.replacen(":**", ":** B", 1).replace("Which tail?", "Which sail?"),
    );
    at("offers", ".question .banner[data-tone=accent]");
    sandbox.choose(BILLING, "Q9", "A");
    sandbox.json(0, &["handoff", BILLING, "Q9", "Q10", "Q11", "--to", "Sam"]);
    sandbox.json(0, &["receive", BILLING, "Q9: B - as audited, Q10: A"]);
    enter("subscription-billing");
    window.see(".recovery", "A colleague's reply");
    window.eval("document.querySelector('[data-alert^=\"A colleague\"]').scrollIntoView()");
    at("offered", ".recovery");
    window.leave();
    let _agent =
        sandbox.ask(request(), &["--from", "Claude Code", "--dir", "subscription-billing"]);
    at("asked", ".move[data-group=stalled]");
    window.click(".project-row:has([data-group=stalled])");
    at("request", ".described");
    window.press("Decline");
    dialog("decline", "#reason");
    let send = || {
        window.command("Send");
        window.wait_for(".review[aria-busy=false]");
        window.keys(ENTER);
        window.see(".next-step", "Sent");
    };
    window.pick("Q1", "A");
    window.pick("Q2", "A");
    window.command("Send");
    window.wait_for(".review .preview");
    window.keys(ENTER);
    window.see(".next-step", "has your answers");
    window.go_to("Q1");
    window.keys("b - The bank is slow.");
    at("correcting", ".question .banner");
    send();
    window.press("Decisions");
    at("record", "[data-field=Replaces]");
    window.press("Export");
    at("export", ".menu");
    window.keys(ESCAPE);
    window.command("Connect an agent");
    dialog("connect", ".connect");
    sandbox.ask_with_figures();
    enter("checkout");
    at("previews", ".choice .diagram");
    window.go_to("Q2");
    window.eval("document.querySelector('[data-question=Q2]').scrollIntoView()");
    at("code", "[data-token=addition]");

    sandbox.write_rested("sails/clarifications.md", KITES);
    enter("sails");
    window.expect_focus("Q1");
    window.command("Share");
    at("share", ".dialog li");
    window.click(".dialog-foot button:last-child");
    dialog("shared", ".dialog .banner");
    let kim = Sandbox::of("Kim");
    for file in ["clarifications.md", ".clarify/people", ".clarify/project"] {
        kim.write_rested(file, sandbox.read(&format!("sails/{file}")));
    }
    kim.say("clarifications.md", "Q1", "Nylon, since it dries fast");
    let receipt = kim.send(".");
    window.go_to("Q1");
    window.keys(&format!("Silk, since it is light{ESCAPE}"));
    window.command("Send");
    at("send-shared", ".review .preview");
    window.keys(ENTER);
    window.see(".next-step", "pushed or synced");
    let name = std::path::Path::new(&receipt).file_name().unwrap();
    sandbox.write(sandbox.path("sails/.clarify/sent").join(name), kim.read(&receipt));
    at("newcomer", "[data-turn=engineer]");
    window.press("Message for an engineer");
    dialog("add-signer", ".message");
    sandbox.json(
        0,
        &[
            "people",
            "add",
            "Kim",
            kim.json(0, &["whoami"])["key"].as_str().unwrap(),
            "--dir",
            "sails",
        ],
    );
    let sides = "<<<<<<< HEAD\n**Answer:** Silk, since it is light\n=======\n**Answer:** Nylon, since it dries fast\n>>>>>>> kim";
    sandbox.write("sails/clarifications.md", KITES.replacen("**Answer:**", sides, 1));
    window.see(".recovery", "Kim");
    at("disputed", ".recovery");
    window.click(".recovery h3 + .version button");
    window.wait_until_gone(".recovery");
    assert_eq!(
        sandbox.read("sails/clarifications.md"),
        KITES.replacen(":**", ":** Nylon, since it dries fast", 1)
    );

    let (team, engineer) = Team::start(&[]);
    engineer
        .json(0, &["people", "add", "Dana", sandbox.json(0, &["whoami"])["key"].as_str().unwrap()]);
    engineer.push();
    engineer.git("switch -qc claude/kite-catalogue");
    engineer.write_rested("catalogue/clarifications.md", KITES);
    engineer.push();
    let host = Host::of(team);
    window.command("Send");
    window.wait_for(".review[aria-busy=false]");
    window.keys(ENTER);
    window.wait_until_gone(".dialog");
    window.command("Add a repository");
    at("add-repository", "#address:focus");
    window.keys(&format!("{}{ENTER}", host.address));
    at("sign-in", "#user:focus");
    window.keys(&format!("pat\t{PASSWORD}{ENTER}"));
    at("branch-row", ".inbox .branch");
    window.click(".project-row:has(.branch)");
    window.expect_focus("Q1");
    host.on_push("exit 1");
    window.keys(&format!("b{ENTER}a{ENTER}"));
    window.command("Send");
    window.wait_for(".review[aria-busy=false]");
    window.keys(ENTER);
    window.see(".next-step", "protected");
    at("not-pushed", ".next-step");
    host.on_push("exit 0");
    crate::remotes::try_again(&window);
    window.see(".next-step", "Sent to");
    window.press("Comment for the agent");
    dialog("comment", ".comment-place");
    host.says("update-ref -d refs/heads/main");
    window.leave();
    window.click("[aria-label^='Look for news']");
    window.see(".inbox", "is not up to date");
    window.eval("document.querySelector('.scroller').scrollTo(0, 0)");
    at("out-of-date", ".inbox .banner");
}

/// Each screen is reached once, and its theme and width are changed in place.
#[test]
fn every_screen_is_accessible_in_light_and_dark_and_nothing_overflows_at_480_pixels() {
    const OVERFLOWING: &str = "const edge = document.querySelector('.scroller')?.getBoundingClientRect().left ?? 0;
        return [...document.querySelectorAll('.top-bar, .next-step, .contents-list, .toolbar, .scroller, .card, .menu, .dialog')]
        .filter((each) => each.scrollWidth > each.clientWidth + 1 || (each.matches('.menu') && each.getBoundingClientRect().left < edge))
        .map((each) => each.className)";
    tour(Theme::Light, WIDE, |window, name| {
        let switch_to = |theme: &str| {
            let scheme = window.eval(&format!(
                "const root = document.querySelector('.clarify'); root.dataset.theme = '{theme}';
                 return getComputedStyle(root).colorScheme"
            ));
            assert_eq!(scheme, theme);
        };
        window.expect_accessible(name);
        switch_to("dark");
        window.expect_legible(&format!("{name}, dark"));
        switch_to("light");
        window.resize(NARROW, 800);
        assert_eq!(window.eval(OVERFLOWING), serde_json::json!([]), "on the screen {name}");
        window.resize(WIDE, 800);
    });
}

/// Every screen goes to `target/screens`, and those that the docs show to `docs/pictures` too.
fn pictures(width: u32, suffix: &str) {
    const IN_DOCS: [&str; 8] =
        ["reply", "inbox", "questions", "autofill", "send", "recovery", "decisions", "plan"];
    let all = PathBuf::from(env!("CARGO_TARGET_TMPDIR")).with_file_name("screens");
    let docs = repository().join("docs/pictures");
    [&all, &docs].iter().for_each(|folder| std::fs::create_dir_all(folder).unwrap());
    for (theme, name) in [(Theme::Light, "light"), (Theme::Dark, "dark")] {
        let look = format!("{name}{suffix}");
        tour(theme, width, |window, name| {
            // The scratch folder's path would differ in every picture.
            window.eval("document.querySelectorAll('.place .clipped').forEach((path) => { path.style.visibility = 'hidden' })");
            let picture = all.join(format!("{look}-{name}.png"));
            window.screenshot(&picture);
            if look == "light" && IN_DOCS.contains(&name) {
                std::fs::copy(picture, docs.join(format!("{name}.png"))).unwrap();
            }
        });
    }
}

#[test]
#[ignore = "run by `make pictures`"]
fn pictures_wide() {
    pictures(WIDE, "");
}

#[test]
#[ignore = "run by `make pictures`"]
fn pictures_narrow() {
    pictures(NARROW, "-narrow");
}

#[test]
#[ignore = "run by `make pictures`"]
fn pictures_zoomed() {
    pictures(ZOOMED, "-zoomed");
}
