//! `remote`.

use clarify_core::{Result, count};
use clarify_workspace::Workspace;

use crate::arguments::Remote;
use crate::output::{BAD, BOLD, DIM, Output, PLAIN, WARN};

pub fn run(workspace: &Workspace, command: Remote) -> Result<Output> {
    match &command {
        Remote::Add { url } => drop(workspace.add_remote(url, None)?),
        Remote::Remove { url } => workspace.remove_remote(url)?,
        Remote::Sync => workspace.sync_remotes(),
        Remote::List => {}
    }
    let remotes = workspace.remotes()?;
    let is_sound = remotes.repositories.iter().all(|own| own.problem.is_none() && own.waiting == 0);
    let mut output = Output::of(&remotes).answering(is_sound || !matches!(command, Remote::Sync));
    for remote in &remotes.repositories {
        output.parts(0, &[(BOLD, &remote.repository)]);
        remote
            .problem
            .iter()
            .for_each(|cause| output.parts(2, &[(BAD, &format!("Not in sync: {cause}."))]));
        if remote.waiting > 0 {
            let waiting = count(remote.waiting, "Send");
            output.parts(
                2,
                &[(
                    WARN,
                    &format!("Not pushed yet: {waiting}. `clarify check` on its file says why."),
                )],
            );
        }
        for project in remotes.projects.iter().filter(|own| own.repository == remote.repository) {
            project.files.iter().for_each(|file| {
                output.parts(2, &[(DIM, &project.branch), (PLAIN, "  "), (PLAIN, file)])
            });
        }
    }
    Ok(if remotes.repositories.is_empty() {
        output.saying("No repository is watched here.")
    } else {
        output
    })
}
