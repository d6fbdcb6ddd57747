//! Waiting for the person, with no work done while nothing changes.

use std::cell::Cell;
use std::io::IsTerminal;
use std::path::Path;
use std::sync::mpsc::{self, Receiver};
use std::time::{Duration, Instant};

use clarify_core::Result;
use clarify_workspace::{Project, Session, Workspace, agent_shell};

use crate::output::{DIM, remark};
use crate::polling::Polling;

/// How often to look at what no watcher tells of.
const LOOK_AGAIN: Duration = Duration::from_millis(500);

/// Gemini ends a command that has been silent for five minutes.
const SPEAK_EVERY: Duration = Duration::from_secs(60);
/// After two minutes these agents end a command, or go on without it. They can be told to allow ten.
const HASTY_SHELLS: [&str; 2] = ["Claude Code", "opencode"];
const HASTY_WAIT: Duration = Duration::from_secs(110);
/// Where calls cannot be long, so many are enough for a person who is at their desk.
const SHORT_CALLS: u32 = 5;
const LONG_CALL: Duration = Duration::from_secs(500);

/// Who waits, which decides how they can go on.
#[derive(Clone, Copy, PartialEq)]
pub enum Caller {
    /// A person, or a script.
    Anyone,
    Shell {
        is_hasty: bool,
    },
    /// With the number of calls in a row that have brought nothing, this one among them.
    Tool {
        attempt: u32,
        longest: Duration,
    },
}

/// When to stop waiting.
pub struct Patience {
    caller: Caller,
    deadline: Option<Instant>,
    is_in_vain: Option<Box<dyn Fn() -> bool + Send>>,
    /// Where the person is on the other side of a git host.
    pub polling: Option<Polling>,
}

impl Patience {
    /// Null never ends.
    pub fn of(timeout: Option<Duration>) -> Self {
        Self {
            caller: Caller::Anyone,
            deadline: timeout.map(|timeout| Instant::now() + timeout),
            is_in_vain: None,
            polling: None,
        }
    }

    /// For a command, which may be in an agent's shell.
    pub fn in_shell(timeout: Option<Duration>) -> Self {
        let shell = agent_shell().filter(|_| !std::io::stderr().is_terminal());
        let Some(shell) = shell else { return Self::of(timeout) };
        let is_hasty = HASTY_SHELLS.contains(&shell.name);
        Self::of(timeout.or(is_hasty.then_some(HASTY_WAIT))).by(Caller::Shell { is_hasty })
    }

    pub fn by(self, caller: Caller) -> Self {
        Self { caller, ..self }
    }

    /// What the caller does to go on waiting, with this command or this tool.
    pub fn how_to_go_on(&self, command: &str, tool: &str) -> String {
        match self.caller {
            Caller::Shell { is_hasty: true } => format!(
                "Run `{command} --timeout 590` in the foreground, with your shell tool's `timeout` at 600000."
            ),
            Caller::Anyone | Caller::Shell { .. } => format!("Run `{command}` to go on waiting."),
            Caller::Tool { attempt, longest } if attempt >= SHORT_CALLS && longest < LONG_CALL => {
                format!(
                    "The person is away. Say that you wait for them in Clarify, and end your turn. When they write, call `{tool}`."
                )
            }
            // Gemini takes five equal calls for a loop, and stops.
            Caller::Tool { attempt, .. } => {
                format!("Call `{tool}` with `attempt` at {} to go on waiting.", attempt + 1)
            }
        }
    }

    pub fn until(self, is_in_vain: impl Fn() -> bool + Send + 'static) -> Self {
        Self { is_in_vain: Some(Box::new(is_in_vain)), ..self }
    }

    /// `path` is in the agent's checkout.
    pub fn across_host(self, is_remote: bool, workspace: &Workspace, path: &Path) -> Result<Self> {
        let courier = is_remote.then(|| workspace.courier(path)).transpose()?;
        Ok(Self { polling: courier.map(Polling::start), ..self })
    }

    /// Whether these projects may have changed by it.
    pub fn exchange(&self, awaited: &[Project]) -> bool {
        self.polling.as_ref().is_some_and(|polling| polling.exchange(awaited))
    }

    /// Fails where the person is across a host, and this change has not reached that.
    pub fn publish(&self, request: &Project) -> Result<()> {
        self.exchange(std::slice::from_ref(request));
        self.polling.iter().try_for_each(Polling::require_pushed)
    }

    pub fn require_sound(&self, would_go_on: bool) -> Result<()> {
        self.polling.iter().try_for_each(|polling| polling.require_sound(would_go_on))
    }

    fn left(&self) -> Duration {
        match self.deadline {
            _ if self.is_in_vain.as_ref().is_some_and(|is_in_vain| is_in_vain()) => Duration::ZERO,
            _ if self.polling.as_ref().is_some_and(Polling::is_in_vain) => Duration::ZERO,
            Some(deadline) => deadline.saturating_duration_since(Instant::now()),
            None => Duration::MAX,
        }
    }

    pub fn has_ended(&self) -> bool {
        self.left().is_zero()
    }
}

/// Start it before the first look, so that no change falls between them.
pub struct Watch {
    pub session: Session,
    updates: Receiver<()>,
    spoke: Cell<Instant>,
}

impl Watch {
    pub fn new(workspace: &Workspace) -> Self {
        let (sender, updates) = mpsc::channel();
        let session = Session::new(workspace.clone().without_screen(), move |_| {
            let _ = sender.send(());
        });
        Self { session, updates, spoke: Instant::now().into() }
    }

    pub fn follow_file(&self, file: &Path) -> Result<()> {
        let opened = self.session.open(file)?;
        self.session.follow(&opened.project.unwrap_or_default()).map(drop)
    }

    /// Call it just before a look, which sees all that was told so far.
    pub fn catch_up(&self) {
        self.updates.try_iter().for_each(drop);
    }

    /// Whether to look again. `is_blind` where something cannot be watched yet.
    pub fn pause(&self, patience: &Patience, is_blind: bool) -> bool {
        let is_polling = is_blind || patience.is_in_vain.is_some();
        while !patience.has_ended() {
            if matches!(patience.caller, Caller::Shell { .. })
                && self.spoke.get().elapsed() >= SPEAK_EVERY
            {
                remark(DIM, "Waiting", "The person has not sent yet.");
                self.spoke.set(Instant::now());
            }
            let longest = if is_polling { LOOK_AGAIN } else { SPEAK_EVERY };
            let due_in = || patience.polling.as_ref().map_or(Duration::MAX, Polling::due_in);
            let is_told =
                self.updates.recv_timeout(patience.left().min(longest).min(due_in())).is_ok();
            if is_told || is_blind || due_in().is_zero() {
                return true;
            }
        }
        false
    }
}
