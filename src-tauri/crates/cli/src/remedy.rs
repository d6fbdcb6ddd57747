//! Blockers as a shell's user can clear them.

use clarify_core::check::{Check, ProjectFiles, Remedy};

/// The check, with each blocker's remedy added to its message.
pub fn check(files: &ProjectFiles, strict: bool, sent: bool) -> Check {
    let mut check = if sent { files.check_sent(strict) } else { files.check(strict) };
    for blocker in &mut check.blockers {
        let mut all = files.questions.iter().chain(&files.decisions);
        let name = all
            .find(|file| blocker.file.as_ref() == Some(&file.path))
            .map_or("", |file| &file.name);
        blocker.message +=
            &format!(" {}", advice(blocker.remedy).replace("FILE", &shell_word(name)));
    }
    check
}

fn advice(remedy: Remedy) -> &'static str {
    match remedy {
        Remedy::WriteQuestions => {
            "Have the agent write them, or name a project's folder; `clarify list` finds them."
        }
        Remedy::MendFile => "Mend FILE, or have the agent write it again.",
        Remedy::RewriteEvaluation => "Have the agent write the evaluation again, or delete it.",
        Remedy::Restore => {
            "Run `clarify restore FILE`; \
            it lists any that need `--keep-mine`, `--keep-file`, `--place` or `--dismiss`."
        }
        Remedy::NarrowScope => {
            "Start again with a narrower skill, or keep the scope with `clarify dismiss --scope`."
        }
        Remedy::RerunAgent => "Run the agent again, or go on with `clarify dismiss --error`.",
        Remedy::Answer => "Answer in the window, or with `clarify answer FILE ID`.",
        Remedy::AnswerOrAutofill => "Answer them, or run `clarify autofill FILE`.",
        Remedy::ConfirmAnswers => {
            "The person confirms with `clarify answer FILE ID --confirm`, or chooses."
        }
        Remedy::ResolveContradiction => {
            "Change either side, or run `clarify dismiss --contradiction ID`."
        }
        Remedy::SettleDecisions => "Run `clarify decisions settle FILE ID`.",
        Remedy::ConfirmDecisions => "Run `clarify decisions confirm FILE`.",
        Remedy::ResolveMerge => "Keep one side of each conflict, and delete the markers.",
        Remedy::ReviewUnread => {
            "Mend FILE. If the person says that nothing is asked there, run `clarify dismiss --unread FILE`."
        }
        Remedy::Send => "The person presses Send in the window, or runs `clarify send`.",
        Remedy::ReviseDecisions => "Write those decisions anew, or run `clarify decisions write`.",
        Remedy::RewordQuestions => {
            "`clarify show FILE` has what the person wrote. Reword or withdraw them, and wait again."
        }
        Remedy::MendJournal => "Mend that, and check again.",
    }
}

/// A file's name, safe to paste into a shell.
pub fn shell_word(name: &str) -> String {
    let is_plain = name.chars().all(|c| c.is_alphanumeric() || "./_-".contains(c));
    if is_plain { name.to_owned() } else { format!("'{}'", name.replace('\'', r"'\''")) }
}
