//! A display and a session bus of its own, and the programs on them.

#![allow(dead_code, reason = "each test program uses its own part of this")]

use std::ffi::OsStr;
use std::fs::File;
use std::io::{BufRead, BufReader};
use std::os::unix::fs::FileExt;
use std::os::unix::process::CommandExt;
use std::process::{Child, Command, Stdio};

use crate::sandbox::{Sandbox, until};

pub const WIDTH: u64 = 1400;
pub const HEIGHT: u64 = 1000;
/// With no services, so that nothing of the real desktop is started.
const BUS: &str = "<busconfig><type>session</type><listen>unix:path=SOCKET</listen><policy context='default'>
    <allow send_destination='*' eavesdrop='true'/><allow eavesdrop='true'/><allow own='*'/></policy></busconfig>";

#[derive(Clone, Copy, PartialEq)]
pub enum Theme {
    Light,
    Dark,
}

/// A process with all that it started, ended when this is dropped.
pub struct Group(pub Child, &'static str);

impl Drop for Group {
    fn drop(&mut self) {
        let _ = Command::new("kill").args([self.1, "--", &format!("-{}", self.0.id())]).status();
        let _ = self.0.wait();
    }
}

impl Group {
    /// It is killed in the end, as by a crash.
    pub fn start(command: &mut Command) -> Self {
        Self::printing_to(command, Stdio::null())
    }

    pub fn printing_to(command: &mut Command, output: impl Into<Stdio>) -> Self {
        let child = command.stdout(output).stderr(Stdio::null()).process_group(0).spawn();
        Self(child.expect("the program is installed; see `make setup`"), "-KILL")
    }
}

pub struct Screen {
    pub display: String,
    _server: Group,
    _bus: Group,
    folder: tempfile::TempDir,
}

impl Screen {
    pub fn start() -> Self {
        let folder = tempfile::tempdir().unwrap();
        let mut xvfb = Command::new("Xvfb");
        xvfb.args([
            "-displayfd",
            "1",
            "-screen",
            "0",
            &format!("{WIDTH}x{HEIGHT}x24"),
            // Or it starts over when its last client leaves, and refuses the next one meanwhile.
            "-noreset",
            "-nolisten",
            "tcp",
            "-fbdir",
        ])
        .arg(folder.path());
        let xvfb = xvfb.stdout(Stdio::piped()).stderr(Stdio::null()).process_group(0).spawn();
        let mut server = Group(xvfb.expect("Xvfb is installed; see `make setup`"), "-TERM");
        let number = BufReader::new(server.0.stdout.take().unwrap()).lines().next().unwrap();
        let (config, socket) = (folder.path().join("bus.conf"), folder.path().join("bus"));
        std::fs::write(&config, BUS.replace("SOCKET", socket.to_str().unwrap())).unwrap();
        let bus = Group::start(Command::new("dbus-daemon").arg("--config-file").arg(config));
        until("the bus listens", || socket.exists().then_some(()));
        Self { display: format!(":{}", number.unwrap()), _server: server, _bus: bus, folder }
    }

    /// Every eighth row of the top left corner, as it is shown now.
    pub fn corner(&self, width: usize, height: u64) -> Vec<u8> {
        let file = File::open(self.folder.path().join("Xvfb_screen0")).unwrap();
        // A header, and then four bytes a pixel.
        let start = file.metadata().unwrap().len() - 4 * WIDTH * HEIGHT;
        let row = |y| {
            let mut row = vec![0; 4 * width];
            file.read_exact_at(&mut row, start + 4 * WIDTH * y).unwrap();
            row
        };
        (0..height).step_by(8).map(row).collect::<Vec<_>>().concat()
    }

    pub fn command(&self, sandbox: &Sandbox, program: impl AsRef<OsStr>, theme: Theme) -> Command {
        let mut command = sandbox.command(program);
        command.env("DISPLAY", &self.display).env("GDK_BACKEND", "x11").env("NO_AT_BRIDGE", "1");
        command.env(
            "DBUS_SESSION_BUS_ADDRESS",
            format!("unix:path={}/bus", self.folder.path().display()),
        );
        // As the app does by itself, so that any other page is painted in the same way.
        command.env("WEBKIT_DISABLE_COMPOSITING_MODE", "1");
        command.env("XDG_DATA_HOME", sandbox.data_dir().with_file_name("webview"));
        command.env("GTK_THEME", if theme == Theme::Dark { "Adwaita:dark" } else { "Adwaita" });
        command
    }
}
