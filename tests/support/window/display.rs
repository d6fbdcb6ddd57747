//! The display's own keyboard and pointer.

use std::path::Path;
use std::process::Command;

use super::Window;
use crate::sandbox::until;

impl Window {
    /// For what WebDriver cannot reach: native dialogs, the real keyboard, the window's size.
    pub fn xdotool(&self, arguments: &[&str]) -> String {
        let output =
            Command::new("xdotool").env("DISPLAY", &self.screen.display).args(arguments).output();
        String::from_utf8(output.expect("xdotool is installed; see `make setup`").stdout).unwrap()
    }

    /// Types with the real keyboard into a page that cannot keep up, and clicks at once.
    pub fn type_and_click(&self, words: &str, selector: &str) {
        self.rest();
        let middle = self.eval(&format!(
            "addEventListener('keydown', () => {{ for (const end = Date.now() + 25; Date.now() < end; ); }});
            const {{ x, y, width, height }} = document.querySelector({selector:?}).getBoundingClientRect();
            return [x + width / 2, y + height / 2].map(Math.round)"
        ));
        self.xdotool(&["mousemove", &middle[0].to_string(), &middle[1].to_string()]);
        self.xdotool(&["type", "--delay", "0", "--args", "1", words, "click", "1"]);
    }

    /// Types a path into the native dialog with this title.
    pub fn pick_in_dialog(&self, title: &str, path: &Path) {
        let find = || {
            Some(self.xdotool(&["search", "--onlyvisible", "--name", title]).trim().to_owned())
                .filter(|id| !id.is_empty())
        };
        let dialog = until("the dialog opens", find);
        // A key that comes after the dialog has closed then reaches no window.
        self.look_away();
        let path = path.to_str().unwrap();
        self.xdotool(&["windowfocus", "--sync", &dialog, "key", "ctrl+l", "ctrl+a", "type", path]);
        // GTK ignores the key until it has looked the path up, and gives no sign of that.
        until("the dialog closes", || {
            self.xdotool(&["key", "Return"]);
            find().is_none().then_some(())
        });
        self.look_at_page();
    }

    /// With no window manager, the keyboard goes to the window under the pointer.
    pub fn look_at_page(&self) {
        self.xdotool(&["mousemove", "200", "2"]);
    }

    pub fn look_away(&self) {
        self.xdotool(&["mousemove", "1390", "990"]);
    }

    pub fn resize(&self, width: u32, height: u32) {
        self.xdotool(&[
            "search",
            "--onlyvisible",
            "--name",
            "Clarify$",
            "windowsize",
            &width.to_string(),
            &height.to_string(),
        ]);
        until("the window is resized", || (self.eval("return innerWidth") == width).then_some(()));
    }
}
