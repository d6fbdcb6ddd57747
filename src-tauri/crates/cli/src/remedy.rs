//! One verdict on what an agent waits for, with remedies that run from the working folder.

use std::path::Path;

use clarify_core::check::{Blocker, Check, SendRule};
use clarify_core::receipts::Person;
use clarify_core::shell_word;
use clarify_workspace::{Project, ProjectView, Workspace};

/// What `check` is asked, and by whom.
#[derive(Clone, Copy, Default)]
pub struct Asked {
    pub strict: bool,
    pub rule: SendRule,
    pub by_agent: bool,
}

pub fn check(workspace: &Workspace, project: &Project, asked: Asked) -> (String, Check) {
    // A request is there to be sent.
    let rule = if project.is_request() { SendRule::Required } else { asked.rule };
    let ProjectView { files, check: usual, .. } = project.view();
    let (is_sent, is_usual) = (usual.ready, !asked.strict && rule == SendRule::Required);
    let mut check = if is_usual { usual } else { files.check(asked.strict, rule) };
    if asked.by_agent && check.ready && !is_sent {
        check.next_step =
            "The person has not sent this, so it is not their word. Tell them, and wait.".into();
    }
    let here = workspace.real_path(Path::new("."));
    // Every shell on Windows takes `/`, which needs no quotes.
    let name = |path: &Path| path.to_string_lossy().replace(std::path::MAIN_SEPARATOR, "/");
    let word = |path: &Path| match name(path.strip_prefix(&here).unwrap_or(path)) {
        name if name.is_empty() => ".".into(),
        name if name.starts_with('-') => shell_word(&format!("./{name}")),
        name => shell_word(&name),
    };
    let is_whole = project.awaited_paths() == [project.dir()] && !project.is_request();
    check.advise(asked.by_agent, |blocker: &Blocker, name| {
        let file = Path::new(blocker.file.as_deref().unwrap_or_default());
        let around = || if is_whole { None } else { workspace.project_of(file).ok() };
        match name {
            "id" => shell_word(blocker.ids.first().map_or("", String::as_str)),
            "signer" => {
                let words =
                    |who: &Person| format!("{} {}", shell_word(&who.name), who.key.fingerprint());
                let signer: String = blocker.signer.iter().map(words).collect();
                format!("{signer} --dir {}", word(project.dir()))
            }
            "dir" => {
                let root = workspace
                    .workspace_dir()
                    .map(|root| format!(" --workspace-dir {}", word(root)));
                word(around().as_ref().map_or(project, |(own, _)| own).dir())
                    + &root.unwrap_or_default()
            }
            "place" if is_whole => word(project.dir()),
            _ => word(file),
        }
    });
    let name = match project.is_request() {
        true => format!("Request {}", project.name()),
        false if project.dir() == here => project.name(),
        false => word(project.dir()),
    };
    (name, check)
}
