//! One function a command.

mod answers;
mod ask;
mod check;
mod colleagues;
mod decisions;
mod dismiss;
mod files;
mod hook;
mod inbox;
mod jobs;
mod mcp;
mod missions;
mod recovery;
mod refine;
mod remotes;
mod schemas;
mod sending;
mod setup;
mod sharing;
mod show;

use clap::CommandFactory;
use clarify_core::{Error, Result};
use clarify_workspace::{Workspace, agent_shell};

use crate::arguments::{Arguments, Command};
use crate::output::Output;
use crate::waiting::Patience;

pub fn run(arguments: Arguments) -> Result<Output> {
    // A mistyped root would only hide the evaluation, and with it any contradiction.
    if let Some(root) = arguments.workspace_dir.as_ref().filter(|root| !root.is_dir()) {
        return Err(Error::NotFound("there is no such folder".into()).in_file(root.display()));
    }
    let workspace =
        &Workspace::from_environment()?.with_workspace_dir(arguments.workspace_dir.as_deref());
    workspace.withdraw_abandoned();
    let agents_folder = match &arguments.command {
        Command::Ask(ask) => Some(ask.dir.clone()),
        Command::Recall { dir, .. } => agent_shell().map(|_| dir.clone()),
        Command::Check(_) | Command::Wait { .. } => agent_shell().map(|_| ".".into()),
        _ => None,
    };
    let output = dispatch(workspace, arguments.command, arguments.json)?;
    let listener = agent_shell().map(|shell| shell.conversation.unwrap_or(shell.variable.into()));
    let listener = listener.unwrap_or_default();
    let corrections = agents_folder.map(|dir| workspace.take_corrections(&dir, &listener));
    Ok(output.with_corrections(&corrections.unwrap_or_default()))
}

fn dispatch(workspace: &Workspace, command: Command, as_json: bool) -> Result<Output> {
    match command {
        Command::Ask(ask) => ask::ask(workspace, &ask),
        Command::Decline { request, because } => ask::decline(workspace, &request, &because),
        Command::Recall { words, dir } => ask::recall(workspace, &dir, &words.join(" ")),
        Command::Mcp(mcp) => mcp::Server::new(workspace, mcp).run(),
        Command::Hook { window, .. } => Ok(hook::claude_code(workspace, !window.no_window)),
        Command::Setup(setup) => setup::setup(workspace, &setup),
        Command::Doctor { dir } => setup::doctor(workspace, &dir),
        Command::Show(of) => show::show(workspace, &of.file),
        Command::Answer(answer) => answers::answer(workspace, answer),
        Command::Autofill(autofill) => answers::autofill(workspace, &autofill),
        Command::Undo(of) => answers::undo(workspace, &of.path, false),
        Command::Redo(of) => answers::undo(workspace, &of.path, true),
        Command::Check(check) => {
            check::check(&check.workspace(workspace)?, &check.paths, check.asked())
        }
        Command::Wait { check, timeout, away } => {
            let patience =
                Patience::in_shell(timeout).across_host(away.remote, workspace, &check.paths[0])?;
            check::wait(&check.workspace(workspace)?, &check.paths, check.asked(), &patience)
        }
        Command::Remote(command) => remotes::run(workspace, command),
        Command::Gate { at, signers } => {
            check::gate(&workspace.clone().for_gate(signers.people.as_deref())?, &at.dir)
        }
        Command::Share { dir, dry_run } => sharing::share(workspace, &dir, dry_run),
        Command::Whoami => sharing::whoami(workspace),
        Command::People { dir, change } => sharing::people(workspace, &dir, change),
        Command::Send { at, undo: false, dry_run } => sending::send(workspace, &at.path, dry_run),
        Command::Send { at, undo: true, .. } => sending::take_back(workspace, &at.path),
        Command::Evaluate { at, run } => jobs::evaluate(workspace, &at.dir, &run),
        Command::Explain { of, id, ask, run } => {
            jobs::explain(workspace, &of.file, &id, ask.as_deref(), &run)
        }
        Command::Uphold { id, at, over } => decisions::uphold(workspace, &at.dir, &id, &over),
        Command::List { at, all } => inbox::list(workspace, &at.dir, all, as_json),
        Command::Archive { path, undo } => inbox::archive(workspace, &path, undo),
        Command::Handoff(handoff) => colleagues::handoff(workspace, handoff),
        Command::Receive(receive) => colleagues::receive(workspace, receive),
        Command::Dismiss(dismiss) => dismiss::dismiss(workspace, dismiss),
        Command::Restore(restore) => recovery::restore(workspace, restore),
        Command::History(of) => recovery::history(workspace, &of.file),
        Command::Lint(of) => files::lint(&of.file),
        Command::Convert { from, output, force } => files::convert(&from.file, &output, force),
        Command::Refine(command) => refine::run(workspace, command),
        Command::Decisions(command) => decisions::run(workspace, command),
        Command::Plan(command) => missions::plan(workspace, command),
        Command::Log { message, level, step } => missions::log(workspace, &message, level, &step),
        Command::Schema { name } => schemas::schema(name.as_deref()),
        Command::Completions { shell } => {
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Arguments::command(), "clarify", &mut script);
            let script = String::from_utf8_lossy(&script);
            Ok(Output::of(&serde_json::json!({ "script": script })).saying(script.trim_end()))
        }
    }
}
