//! A display of its own, and the programs on it.

#![allow(dead_code, reason = "each test program uses its own part of this")]

use std::ffi::OsStr;
use std::fs::File;
use std::io::{BufRead, BufReader};
use std::os::unix::fs::FileExt;
use std::os::unix::process::CommandExt;
use std::process::{Child, Command, Stdio};

use crate::sandbox::Sandbox;

const WIDTH: u64 = 1400;
const HEIGHT: u64 = 1000;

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
        let child = command.stdout(Stdio::null()).stderr(Stdio::null()).process_group(0).spawn();
        Self(child.expect("the program is installed; see `make setup`"), "-KILL")
    }
}

pub struct Screen {
    pub display: String,
    _server: Group,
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
            "-nolisten",
            "tcp",
            "-fbdir",
        ])
        .arg(folder.path());
        let xvfb = xvfb.stdout(Stdio::piped()).stderr(Stdio::null()).process_group(0).spawn();
        let mut server = Group(xvfb.expect("Xvfb is installed; see `make setup`"), "-TERM");
        let number = BufReader::new(server.0.stdout.take().unwrap()).lines().next().unwrap();
        Self { display: format!(":{}", number.unwrap()), _server: server, folder }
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
        command.env("XDG_DATA_HOME", sandbox.data_dir().with_file_name("webview"));
        command.env("GTK_THEME", if theme == Theme::Dark { "Adwaita:dark" } else { "Adwaita" });
        command
    }
}
