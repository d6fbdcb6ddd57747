//! The window knows only a repository's address, and answers an agent on another computer.

use crate::home;
use crate::host::{Host, PASSWORD};
use crate::model::{Model, Turn, texts};
use crate::sandbox::{Ran, Sandbox, request, until};
use crate::screen::Theme;
use crate::window::{ENTER, Window};

const BRANCH: &str = "claude/refunds";

/// The window tries by itself too, and may have been quicker.
pub fn try_again(window: &Window) {
    window.eval("[...document.querySelectorAll('button')].find((each) => each.textContent === 'Try again')?.click()");
}

/// Adds the repository, with one wrong password, and gets as far as the review.
fn answering(host: &Host, pat: &Sandbox) -> Window {
    until("it is pushed", || host.says("branch").contains(BRANCH).then_some(()));
    let window = Window::start(pat, &[], Theme::Light);
    window.press("Add a repository");
    window.wait_for("#address:focus");
    window.keys(&format!("{}{ENTER}", host.address));
    window.wait_for("#user:focus");
    window.keys(&format!("pat\t{PASSWORD}x{ENTER}"));
    window.see(".dialog", "did not take that name and password");
    window.click("#password");
    window.keys(&format!("\u{e003}{ENTER}"));
    window.see(".inbox", "asks: Checkout");
    window.see(".inbox .branch", BRANCH);
    window.click(".project-row");
    window.expect_focus("Q1");
    window.keys(&format!("b{ENTER}a{ENTER}"));
    window.wait_for(".review[aria-busy=false]");
    window
}

#[test]
fn it_signs_in_answers_and_says_sent_only_once_that_is_pushed() {
    let (host, _dana, pat) = Host::start(&[]);
    let agent = host.agent_on(BRANCH);
    let asking = agent.ask(request(), &["--remote"]);
    let window = answering(&host, &pat);
    host.on_push("exit 1");
    window.keys(ENTER);
    window.see(".next-step", "Not sent yet: the branch is protected");
    host.on_push("exit 0");
    try_again(&window);
    window.see(".next-step", &format!("Sent to {BRANCH}"));
    assert_eq!(asking.result()["answers"][0]["by"], "Pat");
    window.press("Comment for the agent");
    window.see(".dialog", "@claude");
    assert_eq!(Ran::of(pat.command("grep").args(["-r", PASSWORD]).arg(pat.data_dir())).code, 1);
}

#[test]
#[ignore = "run by `make agents`"]
fn the_real_claude_code_is_answered_and_the_gate_is_green() {
    let (host, _dana, pat) = Host::start(&[]);
    let agent = host.agent_on(BRANCH);
    let model = Model::start(|asked| {
        match texts(&asked["messages"]).into_iter().find(|text| text.contains("\"answered\"")) {
            Some(result) => Turn::Says(format!("I was told: {result}")),
            None => Turn::Calls("mcp__clarify__ask_questions".into(), request()),
        }
    });
    let server =
        r#"{"mcpServers": {"clarify": {"command": "clarify", "args": ["mcp", "--remote"]}}}"#;
    let mut claude = home::command(&agent, &model, "claude");
    claude.args(["-p", "--mcp-config", server, "--allowedTools", "mcp__clarify"]);
    let running = agent.start(home::trust(&agent, &mut claude), "Ask.");
    let window = answering(&host, &pat);
    window.keys(ENTER);
    window.see(".dialog", "@claude");
    let (code, said) = running.ended();
    assert!(
        code == 0 && ["I was told", "A month", "Pat"].iter().all(|words| said.contains(words)),
        "{said}"
    );
    assert_eq!(host.gate(BRANCH), 0);
}
