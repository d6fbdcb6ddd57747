//! `ask`, and what the other ways of asking share with it.

use std::fs::File;
use std::io::{IsTerminal, Read};
use std::path::Path;
use std::time::Duration;

use clarify_core::check::{Outcome, Status};
use clarify_core::limits::REQUEST_BYTES;
use clarify_core::{AnswerContent, Error, Request, Result, shell_word};
use clarify_workspace::{Asking, Project, Workspace, agent_shell};

use crate::arguments;
use crate::output::{BAD, BOLD, DIM, GOOD, Output, PLAIN, WARN, remark, word};
use crate::waiting::{Patience, Watch};

pub fn ask(workspace: &Workspace, arguments: &arguments::Ask) -> Result<Output> {
    let timeout = if arguments.no_wait { Some(Duration::ZERO) } else { arguments.timeout };
    let patience = Patience::in_shell(timeout).across_host(
        arguments.away.remote,
        workspace,
        &arguments.dir,
    )?;
    if let Some(id) = &arguments.withdraw {
        return withdraw(&workspace.request(id, &arguments.dir)?, &patience);
    }
    if let [id, text] = &arguments.report[..] {
        return report_back(&workspace.request(id, &arguments.dir)?, text, &patience);
    }
    let (request, is_new) = match &arguments.resume {
        Some(id) => (workspace.request(id, &arguments.dir)?, false),
        None => {
            let (name, conversation) =
                agent_shell().map(|shell| (shell.name, shell.conversation)).unwrap_or_default();
            let asking = Asking::new(&arguments.dir, arguments.from.as_deref().unwrap_or(name));
            let request = read(arguments.request.as_deref())?;
            workspace.ask(&request, &asking.within(&conversation.unwrap_or_default()))?
        }
    };
    let tell = |pending: &Outcome| remark(DIM, "Waiting", &pending.next_step);
    // A terminal shows at once what `tell` says.
    let is_unseen = timeout.is_none() && !std::io::stderr().is_terminal();
    let reach = Reach::of(!arguments.window.no_window, is_new && is_unseen);
    let outcome = outcome(workspace, &request, reach, &patience, tell)?;
    Ok(delivered(&request, &outcome))
}

/// Where the person was quicker, it gives their answers, and exits 1.
pub fn withdraw(request: &Project, patience: &Patience) -> Result<Output> {
    request.withdraw()?;
    patience.publish(request)?;
    let outcome = request.outcome()?;
    Ok(delivered(request, &outcome).answering(outcome.status == Status::Withdrawn))
}

pub fn report_back(request: &Project, text: &str, patience: &Patience) -> Result<Output> {
    request.report(text)?;
    patience.publish(request)?;
    let next_step = "The person sees that in their inbox.";
    Ok(Output::of(&serde_json::json!({ "next_step": next_step })).saying(next_step))
}

/// Just past the limit, so that an endless input is refused too.
pub fn capped(input: impl Read, limit: usize) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    let read = input.take(limit as u64 + 1).read_to_end(&mut bytes);
    read.map(|_| bytes).map_err(|error| Error::Io(error.to_string()))
}

fn read(path: Option<&Path>) -> Result<Request> {
    let Some(path) = path.filter(|path| *path != Path::new("-")) else {
        let input = std::io::stdin();
        return Request::read(if input.is_terminal() {
            Vec::new()
        } else {
            capped(input, REQUEST_BYTES)?
        });
    };
    let file = File::open(path).map_err(|error| Error::NotFound(error.to_string()));
    file.and_then(|file| capped(file, REQUEST_BYTES))
        .and_then(Request::read)
        .map_err(|error| error.in_file(path.display()))
}

/// How the person is told of a request.
#[derive(Clone, Copy, PartialEq)]
pub enum Reach {
    Nothing,
    Window,
    /// Where there can be none, the agent must tell them, and so it does not wait.
    WindowOrAgent,
}

impl Reach {
    pub fn of(starts_window: bool, is_news: bool) -> Self {
        match (starts_window, is_news) {
            (false, _) => Self::Nothing,
            (true, false) => Self::Window,
            (true, true) => Self::WindowOrAgent,
        }
    }
}

/// Waits until the person sends or declines, or patience ends. `tell` hears that a wait begins.
pub fn outcome(
    workspace: &Workspace,
    request: &Project,
    reach: Reach,
    patience: &Patience,
    tell: impl FnOnce(&Outcome),
) -> Result<Outcome> {
    let look = || {
        let mut outcome = request.outcome()?;
        if outcome.status == Status::Pending && patience.exchange(std::slice::from_ref(request)) {
            outcome = request.outcome()?;
        }
        patience.require_sound(outcome.status != Status::Pending).map(|()| outcome)
    };
    let first = look()?;
    if first.status != Status::Pending {
        return Ok(first);
    }
    let starts_window = reach != Reach::Nothing && patience.polling.is_none();
    let no_window =
        starts_window.then(|| workspace.start_window(first.file.as_ref()).err()).flatten();
    let advised = |mut pending: Outcome| match &patience.polling {
        Some(polling) => {
            let again = format!("clarify ask --remote --resume {}", pending.id);
            pending.next_step += &format!("\n{}", polling.advice(&again));
            pending
        }
        None => with_advice(pending, workspace, patience, no_window.as_ref()),
    };
    if patience.has_ended() || (reach == Reach::WindowOrAgent && no_window.is_some()) {
        return Ok(advised(first));
    }
    let (_presence, watch) =
        (workspace.announce_waiting(std::slice::from_ref(request), false), Watch::new(workspace));
    let is_blind = watch.follow_file(first.file.as_ref()).is_err();
    tell(&advised(first));
    loop {
        watch.catch_up();
        let outcome = look()?;
        if outcome.status != Status::Pending {
            return Ok(outcome);
        }
        if !watch.pause(patience, is_blind) {
            return Ok(advised(outcome));
        }
    }
}

fn with_advice(
    mut pending: Outcome,
    workspace: &Workspace,
    patience: &Patience,
    no_window: Option<&Error>,
) -> Outcome {
    let id = &pending.id;
    let again = patience.how_to_go_on(&format!("clarify ask --resume {id}"), "get_answers");
    pending.next_step += &format!(" {again}");
    if no_window.is_some() || !workspace.is_window_open() {
        let cause: String = no_window.iter().map(|cause| format!(" ({cause})")).collect();
        pending.next_step += &format!(
            "\nNo window is open{cause}, so the person does not know of these questions. \
             First tell them to open Clarify, or to run `clarify check {}` in a terminal of their own.",
            shell_word(&pending.file)
        );
    }
    pending
}

/// Call it only where the agent is still there to be told.
pub fn delivered(request: &Project, outcome: &Outcome) -> Output {
    if outcome.status != Status::Pending {
        request.note_delivery();
    }
    report(outcome)
}

fn report(outcome: &Outcome) -> Output {
    let mut output = Output::of(outcome).answering(outcome.status == Status::Answered);
    let status = match outcome.status {
        Status::Answered => (GOOD.bold(), "Answered"),
        Status::Pending => (WARN.bold(), "Pending"),
        Status::Declined => (BAD.bold(), "Declined"),
        Status::Withdrawn => (BOLD, "Withdrawn"),
    };
    output.parts(0, &[status, (DIM, &format!("  {}", outcome.id))]);
    for given in &outcome.answers {
        let words =
            AnswerContent { choices: given.choices.clone(), text: given.text.clone() }.in_words();
        output.parts(2, &[(BOLD, &given.id), (PLAIN, " "), (PLAIN, &given.question)]);
        let by: String = given.by.iter().map(|name| format!(" by {name}")).collect();
        output.parts(
            4,
            &[
                (GOOD, "Answer: "),
                (PLAIN, &words),
                (DIM, &format!(" ({}{by})", word(&given.source))),
            ],
        );
    }
    for withheld in &outcome.unanswered {
        output.parts(2, &[(BOLD, &withheld.id), (PLAIN, " "), (PLAIN, &withheld.question)]);
        output.parts(
            4,
            &[(WARN, "No answer. "), (PLAIN, withheld.said.as_deref().unwrap_or_default())],
        );
    }
    output.labelled(WARN, "Reason", outcome.reason.as_slice());
    output.labelled(BOLD, "Next", &[&outcome.next_step]);
    output
}

pub fn decline(workspace: &Workspace, name: &Path, reason: &str) -> Result<Output> {
    let (request, _) = workspace.project_of(name)?;
    if !request.is_request() {
        return Err(Error::NotFound(format!("there is no request {}", name.display())));
    }
    let outcome = request.decline(reason)?;
    // In a shared repository, it may not have gone out, or not count yet.
    let is_declined = outcome.status == Status::Declined;
    let blocker =
        (!is_declined).then(|| request.view().check.blockers.into_iter().next()).flatten();
    let said = blocker.map_or_else(|| "Declined.".into(), |blocker| blocker.summary);
    Ok(Output::of(&outcome).answering(is_declined).saying(said))
}

pub fn recall(workspace: &Workspace, dir: &Path, words: &str) -> Result<Output> {
    let recall = workspace.recall(dir, words)?;
    let mut output = Output::of(&recall);
    for said in &recall.answers {
        let by: String = said.by.iter().map(|name| format!(", {name}")).collect();
        let source = word(&said.source);
        let day = said.time.split('T').next().unwrap_or_default();
        output.parts(0, &[(BOLD, &said.question)]);
        output.parts(2, &[(PLAIN, &said.answer)]);
        output.parts(2, &[(DIM, &format!("{day}{by}; {source}; {} in {}", said.id, said.file))]);
    }
    Ok(if recall.answers.is_empty() {
        output.saying("Nothing that was said here has these words.")
    } else {
        output
    })
}
