//! An agent that shares nothing with the window but a folder.

use crate::mcp::Mcp;
use crate::sandbox::{KITES, Sandbox, request};
use crate::window::{ENTER, Window};

#[test]
fn an_agent_with_another_home_and_another_path_to_the_folder_is_answered() {
    let (sandbox, container) = (Sandbox::new(), Sandbox::of("Nobody"));
    sandbox.write_rested("shop/kites/clarifications.md", KITES);
    sandbox.git("init -q shop");
    let window = Window::open(&sandbox, "shop");
    window.expect_focus("Q1");
    window.command("Share");
    window.see(".dialog", "will be able to read");
    assert!(!sandbox.path("shop/.clarify").exists());
    window.click(".dialog-foot button:last-child");
    window.see(".dialog", "This is shared");
    window.press("Close");
    window.see(".top-bar", "Shared");
    window.leave();

    // A mount gives the folder a path of its own, which a link would not. Without the right to make
    // one, the folder goes to the agent and back.
    let (here, there) = (sandbox.path("shop"), container.path("workspace"));
    let carry = |from: &std::path::Path, to: &std::path::Path| {
        assert!(sandbox.command("cp").arg("-RT").args([from, to]).status().unwrap().success());
    };
    carry(&here, &there);
    let mut server = container.clarify(&["mcp", "--no-window", "--dir", "workspace"]);
    server.env("HOME", container.path(""));
    let (mcp, mut asked) = (Mcp::start(server), request());
    asked["wait_seconds"] = 600.into();
    let call = mcp.begin("ask_questions", asked);
    container.await_waiters(1..);
    carry(&there.join(".clarify"), &here.join(".clarify"));

    window.see(".inbox", "Codex asks: Checkout");
    window.press("shop");
    window.expect_focus("Q1");
    window.keys(&format!("b{ENTER}a{ENTER}"));
    window.see(".review[aria-busy=false]", "This goes into the repository");
    window.keys(ENTER);
    window.see(".next-step", "pushed or synced");
    carry(&here.join(".clarify"), &there.join(".clarify"));
    let answer = &mcp.finish(call)["answers"][0];
    assert_eq!([&answer["choices"][0], &answer["by"]], ["A month", "Dana"]);
}
