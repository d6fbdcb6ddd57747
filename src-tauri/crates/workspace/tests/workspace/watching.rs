use std::fs;

use std::sync::Arc;
use std::sync::mpsc::{Receiver, channel};
use std::time::Duration;

use clarify_core::check::GuardState;
use clarify_core::{AnswerContent, Error};
use clarify_workspace::{AnswerRequest, Inbox, ProjectView, Session, Update, Workspace};

use crate::sandbox::Sandbox;

const FILE: &str = "skill/context/clarifications.md";

fn questions(count: u32) -> String {
    (1..=count).map(|n| format!("### Q{n}: Number {n}\nA. Yes\nB. No\n\n**Answer:**\n\n")).collect()
}

struct Watched {
    session: Session,
    /// After the session, since Windows cannot delete a folder while it is watched.
    sandbox: Sandbox,
    id: String,
    updates: Receiver<Update>,
}

impl Watched {
    /// Not followed, so that no poll can stand in for the watcher.
    fn in_inbox(configure: impl Fn(Workspace) -> Workspace) -> Self {
        let sandbox = Sandbox::new();
        sandbox.write(FILE, questions(2));
        let (sender, updates) = channel();
        let session = Session::new(configure(crate::workspace(&sandbox)), move |update| {
            drop(sender.send(update))
        });
        let id = session.open(&sandbox.path("")).unwrap().project.unwrap();
        updates.try_iter().for_each(drop);
        Self { sandbox, session, id, updates }
    }

    fn followed() -> Self {
        let watched = Self::in_inbox(|workspace| workspace);
        watched.session.follow(&watched.id).unwrap();
        watched
    }

    #[track_caller]
    fn next<T>(&self, pick: impl Fn(Update) -> Option<T>) -> T {
        std::iter::from_fn(|| self.updates.recv_timeout(Duration::from_secs(30)).ok())
            .find_map(pick)
            .expect("the update never came")
    }

    #[track_caller]
    fn view(&self, holds: impl Fn(&ProjectView) -> bool) -> Arc<ProjectView> {
        self.next(|update| {
            if let Update::Project { view, .. } = update {
                Some(view).filter(|view| holds(view))
            } else {
                None
            }
        })
    }

    /// Waits for an inbox whose projects have these numbers of questions.
    #[track_caller]
    fn inbox(&self, totals: &[u32]) -> Inbox {
        let has_totals =
            |inbox: &Inbox| inbox.projects.iter().map(|project| &project.progress.total).eq(totals);
        self.next(|update| {
            if let Update::Inbox(inbox) = update { Some(inbox).filter(has_totals) } else { None }
        })
    }
}

#[test]
fn the_last_draft_and_a_rewrite_are_both_told_of_after_typing() {
    let watched = Watched::followed();
    let file = watched.sandbox.path(FILE);
    let asked = watched.session.project(&watched.id).unwrap().document(&file).unwrap();
    let type_in = |text: &str| {
        let draft = AnswerContent { choices: Vec::new(), text: text.into() };
        let project = watched.session.typing_in(&watched.id).unwrap();
        project.keep_draft(&file, asked.question("Q1").unwrap().asked(), Some(draft)).unwrap();
    };
    let shown = |view: &ProjectView| {
        let document = view.files.questions[0].document.as_ref()?;
        Some((document.question("Q1").ok()?.draft.clone()?.text, document.progress().total))
    };
    ["n", "no"].into_iter().for_each(type_in);
    watched.view(|view| shown(view) == Some(("no".into(), 2)));
    type_in("not");
    watched.sandbox.write(FILE, questions(3));
    watched.view(|view| shown(view) == Some(("not".into(), 3)));
}

#[test]
fn follows_writes_in_place_and_by_rename() {
    let watched = Watched::in_inbox(|workspace| workspace);
    watched.sandbox.write(FILE, questions(3));
    watched.inbox(&[3]);
    fs::rename(
        watched.sandbox.write("skill/context/new.tmp", questions(4)),
        watched.sandbox.path(FILE),
    )
    .unwrap();
    watched.inbox(&[4]);
}

#[test]
fn follows_folders_that_come_go_and_come_again() {
    let watched = Watched::in_inbox(|workspace| workspace);
    watched.sandbox.write("z/deep/down/clarifications.md", questions(5));
    watched.inbox(&[5, 2]);
    for (folder, count) in [("skill/context", 6), ("skill", 7), ("", 8)] {
        fs::remove_dir_all(watched.sandbox.path("z")).ok();
        fs::remove_dir_all(watched.sandbox.path(folder)).unwrap();
        watched.sandbox.write(FILE, questions(count));
        watched.inbox(&[count]);
        watched.sandbox.write(FILE, questions(count + 10));
        watched.inbox(&[count + 10]);
    }
}

#[test]
fn a_file_that_appears_later_sets_its_guard() {
    let watched = Watched::followed();
    watched
        .sandbox
        .write("skill/context/decisions.md", "---\ncontradictory_inputs: true\n---\n### D1: x\n");
    watched.view(|view| view.check.guards.contradictory_inputs == GuardState::On);
}

#[test]
fn a_burst_ends_on_the_final_state() {
    // With the usual time of rest, which on Windows keeps the watcher out of the writer's way.
    let watched = Watched::in_inbox(|workspace| Workspace::new(workspace.data_dir()));
    watched.session.follow(&watched.id).unwrap();
    for round in 0..300 {
        watched.sandbox.write(FILE, questions(1 + round % 9));
        watched.sandbox.write(format!("skill/noise-{round}.txt"), "");
    }
    watched.sandbox.write(FILE, questions(40));
    watched.view(|view| view.check.progress.total == 40);
    assert_eq!(watched.session.inbox().projects[0].progress.total, 40);
}

#[test]
#[cfg(target_os = "linux")]
fn half_a_file_is_never_shown_while_its_writer_has_it_open() {
    let watched = Watched::followed();
    let whole = questions(9);
    let mut file = fs::File::create(watched.sandbox.path(FILE)).unwrap();
    for part in whole.as_bytes().chunks(whole.len() / 3) {
        std::io::Write::write_all(&mut file, part).unwrap();
        std::thread::sleep(Duration::from_millis(150));
    }
    drop(file);
    assert_eq!(watched.view(|_| true).check.progress.total, 9);
}

/// Where no system tells that a file is open, only time can. Both bounds are lower ones.
#[test]
fn a_file_that_was_just_written_or_has_just_gone_is_given_a_moment() {
    let (watched, start) = (Watched::followed(), std::time::Instant::now());
    fs::remove_file(watched.sandbox.path(FILE)).unwrap();
    watched.view(|view| view.check.progress.total == 0);
    assert!(start.elapsed() > Duration::from_millis(300), "a writer may delete, and then create");

    let start = std::time::Instant::now();
    let file = watched.sandbox.write(FILE, questions(3));
    let (project, _) = Workspace::new(watched.sandbox.data_dir()).project_of(&file).unwrap();
    assert_eq!(project.view().check.progress.total, 3);
    assert!(start.elapsed() > Duration::from_millis(100), "a writer may go on");
}

#[test]
fn a_missing_or_empty_file_keeps_its_last_good_view_and_blocks() {
    let watched = Watched::followed();
    let problem =
        |view: &ProjectView| view.files.questions.first().and_then(|file| file.problem.clone());
    watched.sandbox.write(FILE, "");
    let empty = watched.view(|view| matches!(problem(view), Some(Error::Unreadable(_))));
    fs::remove_file(watched.sandbox.path(FILE)).unwrap();
    let missing = watched.view(|view| matches!(problem(view), Some(Error::NotFound(_))));
    for view in [empty, missing] {
        assert_eq!((view.files.questions[0].progress.total, view.check.ready), (2, false));
    }
    watched.sandbox.write(FILE, questions(3));
    watched.view(|view| problem(view).is_none() && view.check.progress.total == 3);
}

#[test]
fn an_own_write_and_a_write_that_changes_nothing_are_not_told_again() {
    let watched = Watched::followed();
    let request = AnswerRequest::Letters { choices: vec!["A".into()], text: String::new() };
    let (_, revision) = watched
        .session
        .change(&watched.id, |project| project.answer(&watched.sandbox.path(FILE), "Q1", &request))
        .unwrap();
    assert_eq!(watched.view(|_| true).revision, revision);

    watched.sandbox.write(FILE, watched.sandbox.read(FILE));
    std::thread::sleep(Duration::from_millis(200));
    watched.sandbox.rewrite(FILE, "Number 2", "Number two");
    assert_eq!(
        watched.view(|_| true).files.questions[0]
            .document
            .as_ref()
            .unwrap()
            .question("Q2")
            .unwrap()
            .title,
        "Number two"
    );
}

#[test]
fn without_watches_it_polls_and_says_so() {
    let watched = Watched::in_inbox(|workspace| workspace.with_watch_limit(0));
    watched.sandbox.write(FILE, questions(3));
    watched.sandbox.write("z/clarifications.md", questions(1));
    assert_eq!(
        watched.inbox(&[3, 1]).polling.as_deref(),
        Some("there are more folders than the system can watch")
    );
}

#[test]
fn only_what_was_opened_can_be_reached() {
    let watched = Watched::followed();
    let outside = watched.sandbox.write("../outside/clarifications.md", questions(1));
    let project = watched.session.project(&watched.id).unwrap();
    for path in
        [outside.clone(), watched.sandbox.path("skill").join("../../outside/clarifications.md")]
    {
        assert!(matches!(
            project.answer(&path, "Q1", &AnswerRequest::Clear),
            Err(Error::OutOfScope(_))
        ));
        assert!(!watched.session.reaches(&path));
    }
    watched.session.close(&watched.sandbox.path(""));
    assert!(matches!(watched.session.project(&watched.id), Err(Error::OutOfScope(_))));
}

#[test]
fn answers_found_in_a_project_that_was_only_listed_are_guarded() {
    let watched = Watched::in_inbox(|workspace| workspace);
    watched.sandbox.write(FILE, questions(3).replace("**Answer:**", "**Answer:** A"));
    watched.inbox(&[3]);
    watched.sandbox.write(FILE, questions(4));
    assert!(watched.inbox(&[4]).projects[0].needs_attention);
    assert_eq!(
        watched.session.follow(&watched.id).unwrap().files.questions[0].recovery.dropped.len(),
        3
    );
}

#[test]
fn a_large_folder_shows_its_newest_projects_first_and_any_can_be_opened_meanwhile() {
    let sandbox = Sandbox::new();
    for number in 0..250 {
        let age = Duration::from_secs(60 * (1 + number));
        sandbox.write_aged(format!("{number}/clarifications.md"), questions(1), age);
    }
    let (sender, updates) = channel();
    let session = Session::new(crate::workspace(&sandbox), move |update| drop(sender.send(update)));
    session.open_gradually(&sandbox.path("")).unwrap();
    let oldest = sandbox.path("249");
    assert_eq!(session.follow(oldest.to_str().unwrap()).unwrap().check.progress.total, 1);

    let watched = Watched { session, sandbox, id: String::new(), updates };
    let first = watched.inbox(&[1; 100]);
    assert!(
        first.is_partial
            && first.projects.iter().all(|project| project.name.parse::<u32>().unwrap() < 100)
    );
    assert!(!watched.inbox(&[1; 250]).is_partial);
}

#[test]
fn a_folder_that_moved_before_it_was_opened_brings_its_answers() {
    let sandbox = Sandbox::new();
    for name in ["clarifications.md", "aidlc-docs/later.md"] {
        let path = sandbox.write(
            format!("outside/kites/{name}"),
            format!("## Question 1\nWhich {name}?\n\n[Answer]:\n"),
        );
        let request = AnswerRequest::Letters { choices: Vec::new(), text: "This one".into() };
        crate::workspace(&sandbox)
            .project_of(&path)
            .unwrap()
            .0
            .answer(&path, "Q1", &request)
            .unwrap();
    }
    fs::remove_file(sandbox.path("outside/kites/aidlc-docs/later.md")).unwrap();
    fs::rename(sandbox.path("outside"), sandbox.path("opened")).unwrap();
    let session = Session::new(crate::workspace(&sandbox), drop);
    session.open(&sandbox.path("opened")).unwrap();
    assert_eq!(session.inbox().projects[0].lost, 1);
}

#[test]
fn following_a_project_brings_its_row_up_to_date() {
    let watched = Watched::in_inbox(|workspace| workspace.with_watch_limit(0));
    watched.sandbox.write(FILE, questions(3));
    watched.session.follow(&watched.id).unwrap();
    watched.inbox(&[3]);
}
