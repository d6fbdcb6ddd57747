use crate::sandbox::{BILLING, RETURNS, Sandbox, until};
use crate::window::{CONTROL, ENTER, SHIFT, Window, card};

const NEW_QUESTION: &str =
    "### Q26: Gift cards\nMay a plan be paid by gift card?\n\nA. Yes\nB. No\n\n**Answer:**\n\n";

#[test]
fn answers_autofills_follows_a_rewrite_and_shows_a_guard() {
    let sandbox = Sandbox::with_samples();
    let before = sandbox.read(BILLING);
    let window = Window::open(&sandbox, "subscription-billing");

    window.click(&format!("{} input[value=B]", card("Q1")));
    window.see(&card("Q1"), "Saved · you");
    assert_eq!(sandbox.read(BILLING), before.replacen("**Answer:**", "**Answer:** B", 1));

    window.press("Autofill");
    window.see(".preview", "Everyone who accepted the invitation");
    assert_eq!(sandbox.question(BILLING, "Q3")["open"], true, "the preview writes nothing");
    window.press("Fill 20 questions");
    window.see(".top-bar", "21 of 25");
    assert_eq!(sandbox.question(BILLING, "Q3")["answer"]["source"], "autofilled");

    sandbox.rewrite(BILLING, "### Q2:", &format!("{NEW_QUESTION}### Q2:"));
    window.see(&card("Q26"), "Gift cards");
    window.see(&format!("{} .badge", card("Q26")), "New");

    sandbox.rewrite(BILLING, "sections: 5", "sections: 5\nscope_recommendation: true");
    window.see(".banner", "The scope is too broad");
    window.see(".banner", "blocks every step after the first review");
    window.press("Keep this scope");
    window.wait_until_gone(".banner[data-tone=warn]");
    assert_eq!(sandbox.check("subscription-billing")["guards"]["scope_recommendation"], "off");
}

#[test]
fn a_rewrite_disturbs_neither_the_field_nor_the_scroll_position() {
    let sandbox = Sandbox::with_samples();
    let window = Window::open(&sandbox, "subscription-billing");
    window.keys("jjjjjjjjbnOnly for ");
    window.see(&card("Q9"), "Saved");
    window.rest();
    let place =
        || window.eval("return Math.round(document.activeElement.getBoundingClientRect().top)");
    let before = place();

    sandbox.write(
        BILLING,
        sandbox
            .read(BILLING)
            .replace("### Q9:", "### Q40:")
            .replace("### Q8:", &format!("{NEW_QUESTION}### Q8:")),
    );
    window.expect_focus("Q40");
    window.rest();
    assert_eq!(place(), before);

    window.keys("annual plans");
    until("the whole note is saved", || {
        sandbox.read(BILLING).contains("**Answer:** B — Only for annual plans\n").then_some(())
    });
    assert_eq!(sandbox.question(BILLING, "Q40")["answer"]["text"], "Only for annual plans");
}

#[test]
fn an_autofill_is_undone_and_redone_whole_and_its_answers_can_be_confirmed() {
    let sandbox = Sandbox::with_samples();
    let before = sandbox.read(BILLING);
    let window = Window::open(&sandbox, "subscription-billing");
    window.press("Autofill");
    window.press("Fill 20");
    window.see(".top-bar", "20 of 25");

    window.chord(&[CONTROL, 'z']);
    window.see(".toast", "20 questions was undone");
    assert_eq!(sandbox.read(BILLING), before);
    window.chord(&[CONTROL, SHIFT, 'z']);
    window.see(&card("Q3"), "autofilled");

    window.expect_focus("Q3");
    window.keys("r");
    window.see(&card("Q3"), "Saved · accepted");
    window.see(".chips", "Autofilled 19");
}

#[test]
fn a_question_that_waits_on_someone_stays_open_and_makes_a_message() {
    let sandbox = Sandbox::with_samples();
    let window = Window::open(&sandbox, "warehouse-returns");
    window.press("Must answer");
    window.click(&format!("{} h3", card("Q4")));
    window.keys("w");
    window.wait_for("[name=who]:focus");
    window.keys(&format!("Finance{ENTER}"));
    window.see(&card("Q4"), "Waiting on Finance");

    let autofill = sandbox.json(0, &["autofill", RETURNS, "--must-answer"]);
    assert_eq!(
        (&autofill["skipped"][0]["id"], &autofill["skipped"][0]["reason"]),
        (&"Q4".into(), &"waiting".into())
    );
    assert_eq!(sandbox.check("warehouse-returns")["blockers"][0]["code"], "must_answer_open");

    window.press("Message to send");
    window.see(".message", "Hi Finance");
    window.see(".message", "C) After inspection");
    window.press("Copy message");
    window.see(".toast", "The message is copied");
}

#[test]
fn ids_are_links_and_search_and_filters_narrow_the_list() {
    let sandbox = Sandbox::with_samples();
    let window = Window::open(&sandbox, "subscription-billing");
    let shown = || window.eval("return document.querySelectorAll('.rows > li').length");

    window.press("Must answer");
    assert_eq!(shown(), 5);
    window.press("All");
    window.keys(&format!("/overdue{ENTER}"));
    window.expect_focus("Q12");
    assert_eq!(shown(), 1);
    assert_eq!(
        window.eval("return [...CSS.highlights.get('clarify-found')].map(String)[0].toLowerCase()"),
        "overdue"
    );
    window.click(&format!("{} .link", card("Q12")));
    window.expect_focus("Q11");
}

#[test]
fn text_from_a_file_stays_text() {
    let sandbox = Sandbox::new();
    let text = "<img src=x onerror=\"document.title='run'\"> ![pixel](pixel.png) [link](javascript:alert(1)) <script>1</script> **bold**";
    sandbox.write(
        "clarifications.md",
        format!("### Q1: <b>Title</b>\n{text}\n\nA. <i>one</i> `x`\nB. two\n\n**Answer:**\n"),
    );
    let window = Window::open(&sandbox, "clarifications.md");

    window.see(&format!("{} .written strong", card("Q1")), "bold");
    window.see(&card("Q1"), "<img src=x");
    assert_eq!(
        window.eval("return document.querySelectorAll('main :is(img, script, a, b, i)').length"),
        0
    );
    let inline_script = "const script = document.createElement('script'); script.textContent = 'window.ran = true'; document.body.append(script); return 'ran' in window";
    assert_eq!(window.eval(inline_script), false, "the CSP is in force");
}

#[test]
fn a_long_file_is_scrolled_and_answered_anywhere() {
    let sandbox = Sandbox::new();
    let question = |n| {
        format!(
            "### Q{n}: Number {n}\nA. Yes\nB. No\n\n**Answer:**{}\n\n",
            if n < 200 { " A" } else { "" }
        )
    };
    sandbox.write("clarifications.md", (1..=400).map(question).collect::<String>());
    let window = Window::open(&sandbox, ".");
    window.expect_focus("Q200");
    window.rest();
    window.keys(&format!("b{ENTER}b"));
    window.see(".top-bar", "201 of 400");

    until("the last question is reached", || {
        window.eval("document.querySelector('.scroller').scrollTop = 1e7");
        window.text(&card("Q400")).contains("Number 400").then_some(())
    });
    assert!(
        window.eval("return document.querySelectorAll('.rows > li').length").as_u64() < Some(300)
    );
}
