//! The real window, on a display of its own, driven through WebKit's WebDriver.

#![allow(dead_code, reason = "each test program uses its own part of this")]

mod axe;
mod display;

use std::cell::Cell;
use std::net::TcpStream;
use std::path::Path;

use fantoccini::actions::{InputSource, KeyAction, KeyActions};
use fantoccini::elements::Element;
use fantoccini::{Client, ClientBuilder, Locator};
use hyper_util::client::legacy::connect::HttpConnector;
use serde_json::{Value, json};
use tokio::net::TcpSocket;
use tokio::runtime::Runtime;

use crate::sandbox::{Sandbox, program, until};
use crate::screen::{Group, Screen, Theme};

pub const ENTER: &str = "\u{e007}";
pub const ESCAPE: &str = "\u{e00c}";
pub const UP: &str = "\u{e013}";
pub const RIGHT: &str = "\u{e014}";
pub const DOWN: &str = "\u{e015}";
pub const CONTROL: char = '\u{e009}';

/// Defines `untilIdle`, once in each page.
const IDLE: &str = include_str!("idle.js");

/// Dropping it kills the app, as a crash would.
pub struct Window {
    client: Client,
    runtime: Runtime,
    /// WebDriver then aims its clicks as if it were not.
    is_zoomed: Cell<bool>,
    _driver: Group,
    pub screen: Screen,
}

impl Window {
    /// `path` is within the sandbox.
    pub fn open(sandbox: &Sandbox, path: &str) -> Self {
        Self::start(sandbox, &[path], Theme::Light)
    }

    pub fn start(sandbox: &Sandbox, arguments: &[&str], theme: Theme) -> Self {
        let window = Self::of_program(&program("clarify-desktop"), sandbox, arguments, theme);
        window.wait_for("main:not(.loading)");
        window.look_at_page();
        window.rest();
        window
    }

    pub fn of_program(binary: &Path, sandbox: &Sandbox, arguments: &[&str], theme: Theme) -> Self {
        let capabilities =
            json!({ "webkitgtk:browserOptions": { "binary": binary, "args": arguments } });
        Self::driven("WebKitWebDriver", capabilities, sandbox, theme)
    }

    fn driven(driver: &str, capabilities: Value, sandbox: &Sandbox, theme: Theme) -> Self {
        let screen = Screen::start();
        // Bound and not listening, so that the driver can take the port and no other test is given it.
        let reserved = TcpSocket::new_v4().unwrap();
        reserved.set_reuseaddr(true).unwrap();
        reserved.bind(([127, 0, 0, 1], 0).into()).unwrap();
        let port = reserved.local_addr().unwrap().port();
        let mut driver = screen.command(sandbox, driver, theme);
        let driver = Group::start(
            driver.arg(format!("--port={port}")).env("TAURI_WEBVIEW_AUTOMATION", "true"),
        );
        until("the driver listens", || TcpStream::connect(("127.0.0.1", port)).ok());

        let runtime = Runtime::new().unwrap();
        let mut builder = ClientBuilder::new(HttpConnector::new());
        builder.capabilities(capabilities.as_object().unwrap().clone());

        let client =
            runtime.block_on(builder.connect(&format!("http://127.0.0.1:{port}"))).unwrap();
        Self { client, runtime, is_zoomed: Cell::new(false), _driver: driver, screen }
    }

    /// Chromium as on a phone, at a file in the sandbox.
    pub fn browse(sandbox: &Sandbox, path: &str, theme: Theme) -> Self {
        let profile =
            format!("--user-data-dir={}", sandbox.data_dir().with_file_name("chromium").display());
        let mut switches = vec![
            "--headless",
            "--disable-gpu",
            "--disable-background-networking",
            "--disable-component-update",
            &profile,
        ];
        switches.extend((theme == Theme::Dark).then_some("--force-dark-mode"));
        // It does not start as root otherwise.
        let is_root =
            std::os::unix::fs::MetadataExt::uid(&sandbox.path("").metadata().unwrap()) == 0;
        switches.extend(is_root.then_some("--no-sandbox"));
        let phone = json!({ "deviceMetrics": { "width": 375, "height": 667, "pixelRatio": 1, "touch": false } });
        let downloads = json!({ "download.default_directory": sandbox.path("downloads") });
        let options = json!({ "args": switches, "mobileEmulation": phone, "prefs": downloads });
        let window =
            Self::driven("chromedriver", json!({ "goog:chromeOptions": options }), sandbox, theme);
        window.visit(&sandbox.path(path));
        window
    }

    fn visit(&self, file: &Path) {
        self.runtime.block_on(self.client.goto(&format!("file://{}", file.display()))).unwrap();
    }

    /// Opens the file in another tab for as long as `work` takes.
    pub fn in_new_tab(&self, file: &Path, work: impl FnOnce()) {
        let first = self.runtime.block_on(self.client.window()).unwrap();
        let tab = self.runtime.block_on(self.client.new_window(true)).unwrap();
        self.runtime.block_on(self.client.switch_to_window(tab.handle)).unwrap();
        self.visit(file);
        work();
        self.runtime.block_on(self.client.switch_to_window(first)).unwrap();
    }

    pub fn reload(&self) {
        self.runtime.block_on(self.client.refresh()).unwrap();
    }

    /// Shows the page at twice its size, as a display at 200% does.
    pub fn zoom_in(&self) {
        let width = self.eval("return innerWidth").as_u64().unwrap();
        self.is_zoomed.set(true);
        (0..5).for_each(|_| self.chord(&[CONTROL, '=']));
        until("the page is zoomed", || {
            (self.eval("return innerWidth").as_u64()? <= width / 2).then_some(())
        });
    }

    #[track_caller]
    pub fn eval(&self, script: &str) -> Value {
        self.runtime.block_on(self.client.execute(script, Vec::new())).unwrap()
    }

    /// The script ends by calling `done`.
    #[track_caller]
    pub fn eval_async(&self, script: &str) -> Value {
        self.runtime
            .block_on(
                self.client
                    .execute_async(&format!("const done = arguments[0]; {script}"), Vec::new()),
            )
            .unwrap()
    }

    fn find(&self, locator: Locator) -> Option<Element> {
        self.runtime.block_on(self.client.find(locator)).ok()
    }

    #[track_caller]
    pub fn wait_for(&self, selector: &str) {
        until(selector, || self.find(Locator::Css(selector)));
    }

    #[track_caller]
    pub fn wait_until_gone(&self, selector: &str) {
        until(&format!("{selector} goes"), || {
            self.find(Locator::Css(selector)).is_none().then_some(())
        });
    }

    /// The text of all that the selector finds.
    pub fn text(&self, selector: &str) -> String {
        let script = format!(
            "return [...document.querySelectorAll({})].map((each) => each.value || each.textContent).join('\\n')",
            json!(selector)
        );
        self.eval(&script).as_str().unwrap().to_owned()
    }

    #[track_caller]
    pub fn see(&self, selector: &str, text: &str) {
        until(&format!("{selector} says {text:?}"), || {
            self.text(selector).contains(text).then_some(())
        });
    }

    /// Like a person, it waits for the page to hold still first, or it could hit something else.
    #[track_caller]
    fn click_at(&self, locator: Locator) {
        let aim = format!(
            "{IDLE} const [target, done] = arguments;
            untilIdle(() => target.scrollIntoView({{ block: 'nearest' }})).then(done)"
        );
        until(&format!("{locator:?} is clicked"), || {
            let element = self.find(locator)?;
            self.runtime.block_on(self.client.execute_async(&aim, vec![json!(element)])).ok()?;
            if self.is_zoomed.get() {
                let click = self
                    .client
                    .execute("arguments[0].focus(); arguments[0].click()", vec![json!(element)]);
                return self.runtime.block_on(click).ok().map(drop);
            }
            self.runtime.block_on(element.click()).ok()
        });
    }

    #[track_caller]
    pub fn click(&self, selector: &str) {
        self.click_at(Locator::Css(selector));
    }

    /// Clicks the first enabled button whose text or label starts so, within any open dialog.
    #[track_caller]
    pub fn press(&self, label: &str) {
        let is_named = format!(
            r#"starts-with(concat(normalize-space(), " "), "{label} ") or .//strong = "{label}"
                or span = "{label}" or @aria-label = "{label}""#
        );
        self.click_at(Locator::XPath(&format!(
            "//button[{is_named}][not(@disabled)][not(ancestor-or-self::*[@aria-hidden = 'true'])]"
        )));
    }

    fn perform(&self, actions: impl Iterator<Item = KeyAction>) {
        let actions = actions.fold(KeyActions::new("keyboard".into()), InputSource::then);
        self.runtime.block_on(self.client.perform_actions(actions)).unwrap();
    }

    /// Presses each key in turn, wherever the focus is.
    pub fn keys(&self, keys: &str) {
        self.perform(
            keys.chars().flat_map(|value| [KeyAction::Down { value }, KeyAction::Up { value }]),
        );
    }

    /// Presses the keys together.
    pub fn chord(&self, keys: &[char]) {
        let downs = keys.iter().map(|&value| KeyAction::Down { value });
        self.perform(downs.chain(keys.iter().rev().map(|&value| KeyAction::Up { value })));
    }

    #[track_caller]
    pub fn pick(&self, id: &str, letter: &str) {
        self.click(&format!("{} input[value={letter}]", card(id)));
    }

    /// Makes this question the active one, whether or not it is folded.
    #[track_caller]
    pub fn go_to(&self, id: &str) {
        self.click(&format!("{} :is(button.folded, h3)", card(id)));
    }

    /// Runs the first command in the app's menu that has these words.
    #[track_caller]
    pub fn command(&self, words: &str) {
        self.chord(&[CONTROL, 'k']);
        self.wait_for("[cmdk-input]:focus");
        self.keys(&format!("{words}{ENTER}"));
    }

    /// Takes an item from the active card's menu.
    #[track_caller]
    pub fn choose(&self, item: &str) {
        self.press("More");
        self.press(item);
    }

    /// Goes to the inbox, with what was changed left unsent.
    pub fn leave(&self) {
        self.press("Inbox");
        self.wait_for(".inbox, .review");
        if self.text(".dialog").contains("Leave unsent") {
            self.press("Leave unsent");
        }
        self.wait_for(".inbox");
    }

    /// Waits until the keyboard is in this question's card.
    #[track_caller]
    pub fn expect_focus(&self, id: &str) {
        let focused =
            "return document.activeElement.closest('[data-question]')?.dataset.question ?? null";
        until(&format!("{id} has the focus"), || (self.eval(focused) == id).then_some(()));
    }

    /// Waits until the page has nothing left to do.
    #[track_caller]
    pub fn rest(&self) {
        self.eval_async(&format!("{IDLE} untilIdle().then(done)"));
    }

    pub fn screenshot(&self, path: &Path) {
        self.rest();
        std::fs::write(path, self.picture().unwrap()).unwrap();
    }

    /// The driver waits for the next paint, which a still page that is not composited never has.
    fn picture(&self) -> Option<Vec<u8>> {
        const REPAINT: &str =
            "const dot = document.body.appendChild(document.createElement('canvas'));
            dot.style = 'position: fixed; top: 0; width: 1px; height: 1px; opacity: 0.01';
            const timer = setInterval(() => dot.getContext('2d').fillRect(0, 0, 1, 1), 50);
            window.leaveStill = () => { clearInterval(timer); dot.remove() }";
        self.runtime.block_on(async {
            self.client.execute(REPAINT, Vec::new()).await.ok()?;
            let picture = self.client.screenshot().await.ok();
            self.client.execute("leaveStill()", Vec::new()).await.ok().and(picture)
        })
    }
}

impl Drop for Window {
    fn drop(&mut self) {
        if std::thread::panicking()
            && let Some(picture) = self.picture()
        {
            let name = std::thread::current().name().unwrap_or("window").replace("::", "-");
            let path = Path::new(env!("CARGO_TARGET_TMPDIR")).join(name).with_extension("png");
            let _ = std::fs::write(&path, picture);
            eprintln!("the window as it was: {}", path.display());
        }
    }
}

pub fn card(id: &str) -> String {
    format!("[data-question='{id}']")
}
