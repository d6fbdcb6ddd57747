//! The example host in its real window.

use crate::sandbox::{Sandbox, program};
use crate::screen::Theme;
use crate::window::{Window, card};
use crate::{DATABASE, execute};

pub fn researched(sandbox: &Sandbox) -> Window {
    let window =
        Window::of_program(&program("skill-builder-host"), sandbox, &[DATABASE], Theme::Light);
    window.press("Travel expenses");
    window.see(".empty", "No questions yet");
    window.press("Run the agent");
    window.wait_for(&card("Q1"));
    window
}

/// Changes the rows from outside, and has the host say so.
pub fn rewrite(window: &Window, sandbox: &Sandbox, sql: &str) {
    execute(sandbox, sql);
    window.eval("__TAURI_INTERNALS__.invoke('agent_wrote', { skillId: '1' })");
}

/// Goes to a step, and has its agent write.
pub fn run(window: &Window, step: &str) {
    window.press(step);
    window.press("Run the agent");
    window.wait_for(if step == "Detailed research" {
        "[data-depth='1']"
    } else {
        "[data-decision=D2]"
    });
}
