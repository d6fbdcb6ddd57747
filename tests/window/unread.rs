use crate::sandbox::{Sandbox, UNCLEAR, until};
use crate::window::{Window, card};

#[test]
fn one_key_takes_the_text_that_was_found_and_one_click_sets_an_unread_part_aside() {
    let sandbox = Sandbox::new();
    sandbox.write_rested("kites/questions.md", UNCLEAR);
    let window = Window::open(&sandbox, "kites");
    window.see(&card("Q1"), "Is it your answer?");
    window.see(&card("Q2"), "Optional");
    window.see(".banner", "Line 17 of questions.md may be a question");
    window.keys("y");
    until("the answer is saved", || {
        sandbox.read("kites/questions.md").contains("]: Nylon, unless").then_some(())
    });
    window.see(".banner", "Line 15 of questions.md may be a question");
    assert_eq!(sandbox.check("kites")["ready"], false);
    window.press("This is not a question");
    window.see(".next-step", "Send when you are done");

    sandbox.rewrite(
        "kites/questions.md",
        "# Kites\n",
        "<<<<<<< HEAD\n# Kites\n=======\n>>>>>>> topic\n",
    );
    window.see(".banner", "questions.md: line 1");
}
