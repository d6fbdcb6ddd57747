use clarify_core::Result;
use clarify_workspace::{Dismissal, Project, Workspace};

use super::check::report;
use crate::output::Output;
use crate::{arguments, remedy};

pub fn dismiss(workspace: &Workspace, arguments: arguments::Dismiss) -> Result<Output> {
    let dir = &arguments.at.dir;
    let dismissal = match (arguments.contradiction, arguments.settlement, &arguments.unread) {
        (Some(question), ..) => Dismissal::Contradiction { question },
        (_, Some(decision), _) => Dismissal::Settlement { decision },
        (.., Some(place)) => {
            let split = place.rsplit_once(':').filter(|(_, line)| line.parse::<u32>().is_ok());
            let (file, part) =
                split.map_or((&**place, None), |(file, line)| (file, Some(line.to_owned())));
            let (project, path) = workspace.project_of(&dir.join(file))?;
            project.dismiss(&Dismissal::Unread { path: path.clone(), part })?;
            return Ok(left(workspace, &workspace.project_of_files(&[path])?));
        }
        _ if arguments.scope => Dismissal::Scope,
        _ => Dismissal::Error,
    };
    workspace.project_at(dir)?.dismiss(&dismissal)?;
    Ok(left(workspace, &workspace.project_at(dir)?))
}

/// What still blocks.
fn left(workspace: &Workspace, project: &Project) -> Output {
    report(&remedy::check(workspace, project, Default::default()).1).answering(true)
}
