//! Everything that can block, and all that follows from each. `blockers.rs` finds them.

use schemars::JsonSchema;
use serde::Serialize;

use self::Button::*;
use self::Way::*;
use super::{NextAction, SendRule, Turn};

/// What blocks, as programs know it.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, JsonSchema)]
#[cfg_attr(feature = "specta", derive(specta::Type))]
#[serde(rename_all = "snake_case")]
pub enum BlockerCode {
    NoProject,
    GuardUnknown,
    JournalUnreadable,
    EvaluationUnreadable,
    AnswersLost,
    ScopeRecommendation,
    MetadataError,
    MustAnswerOpen,
    QuestionsOpen,
    Contradiction,
    GateInsufficient,
    MustAnswerAutofilled,
    ContradictoryInputs,
    MergeConflict,
    AnswersUnconfirmed,
    PersonAnswering,
    NotSent,
    DecisionsReopened,
    NeedsReview,
    GuardLowered,
    PutAway,
    UnknownSigner,
    ReceiptInvalid,
    ReceiptGone,
    Disputed,
    NotPushed,
}

/// How a blocker is cleared. The command line makes a command of it, and the window a button.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, JsonSchema)]
#[cfg_attr(feature = "specta", derive(specta::Type))]
#[serde(rename_all = "snake_case")]
pub enum Remedy {
    WriteQuestions,
    MendFile,
    MendJournal,
    RewriteEvaluation,
    Restore,
    NarrowScope,
    RerunAgent,
    Answer,
    AnswerOrAutofill,
    ConfirmAnswers,
    ResolveContradiction,
    SettleDecisions,
    ConfirmDecisions,
    ResolveMerge,
    ReviewUnread,
    Send,
    ReviseDecisions,
    RewordQuestions,
    BringBack,
    AddSigner,
    FetchSigners,
    MendReceipt,
    Push,
}

pub struct Row {
    pub code: BlockerCode,
    pub remedy: Remedy,
    pub action: NextAction,
    pub(super) turn: Turn,
    pub(super) way: Way,
    pub words: Words,
}

#[derive(Default)]
pub struct Words {
    /// For anyone in a shell. `Check::advise` fills in what stands in braces.
    pub(super) advice: &'static str,
    /// For the person alone.
    pub(super) command: &'static str,
    /// Where the action's own sentence says too little.
    pub(super) next_step: Option<&'static str>,
    /// Where that has words that only an agent knows.
    pub(super) for_person: Option<&'static str>,
    /// What the person asks of an agent or an engineer.
    pub(super) request: Option<&'static str>,
    /// It is part of any project's course, and the inbox does not call attention to it.
    pub is_routine: bool,
}

/// What the window offers.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Way {
    Losses,
    OpenQuestions,
    /// The person has only to send, and any more is the agent's to do.
    Sending,
    Press(&'static [Button]),
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Button {
    /// The request, for whoever's turn it is.
    Message,
    Banners,
    Review,
    Decisions,
    /// The sides, or the entry where there is no other side.
    Contradictions,
    Entry,
    BringBack,
    Merge,
    /// Tries the push again.
    Retry,
}

macro_rules! problems {
    ($($name:ident: $code:ident, $remedy:ident, $action:ident, $turn:ident, $way:ident $(($buttons:expr))? {
        $($word:ident: $value:expr,)*
    })*) => {
        /// In the order in which they are best dealt with.
        #[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
        pub enum Problem { $($name),* }

        impl Problem {
            pub const ALL: &[Self] = &[$(Self::$name),*];

            pub fn row(self) -> Row {
                match self {
                    $(Self::$name => Row {
                        code: BlockerCode::$code,
                        remedy: Remedy::$remedy,
                        action: NextAction::$action,
                        turn: Turn::$turn,
                        way: $way $(($buttons))?,
                        words: Words { $($word: $value,)* ..Words::default() },
                    },)*
                }
            }
        }
    };
}

const FIND_PROJECT: &str =
    "Have the agent write them, or name a project's folder; `clarify list` finds them.";
const ANSWER: &str =
    "The person answers in the window, or reads `clarify show {file}` and `clarify answer --help`.";
const CONFIRM: &str = "The person answers again, or runs `clarify answer {file} {id} --confirm`.";
const SETTLE: &str =
    "The person settles each in the window, or with `clarify decisions settle {file} {id}`.";
const SEND: &str = "The person presses Send in the window, or runs `clarify send {place}`.";
const REVISE: &str = "Have the agent write those decisions anew.";
const CALL_ENGINEER: &str = "Could you repair this? I cannot go on answering until then.";
const WRITE_QUESTIONS: &str = "Please write your questions, and then run `clarify wait` there.";
const REPAIR: &str = "Please repair the file, until `clarify lint` finds no error in it. \
    Keep every question and every answer of mine as it is.";

// Its name: the code, the remedy, the action, whose turn it is, and what the window offers.
problems! {
    MergeConflict: MergeConflict, ResolveMerge, FixFile, Engineer, Press(&[Message, Banners]) {
        advice: "Keep one side of each conflict, and delete the markers.",
        next_step: Some("Finish the merge: a file still has conflict markers."),
        request: Some(CALL_ENGINEER),
    }
    NotPushed: NotPushed, Push, SendAnswers, Yours, Press(&[Retry]) {
        advice: "`clarify remote sync` tries again.",
        next_step: Some("Push the Send that waits."),
    }
    ReceiptInvalid: ReceiptInvalid, MendReceipt, FixFile, Engineer, Press(&[Message]) {
        advice: "Take that file back from git, or delete it if it does not belong here.",
        next_step: Some("Mend the receipt that cannot be used."),
        for_person: Some("A receipt of what was sent cannot be used."),
        request: Some(CALL_ENGINEER),
    }
    SignersUnreadable: UnknownSigner, FetchSigners, AddSigner, Engineer, Press(&[Message]) {
        next_step: Some("Make the list of people readable."),
        for_person: Some("Clarify cannot tell whose Sends count here."),
        request: Some(CALL_ENGINEER),
    }
    SignerUnknown: UnknownSigner, AddSigner, AddSigner, Engineer, Press(&[Message]) {
        command: "If they confirm that fingerprint, an engineer runs `clarify people add {signer}`, and merges that into the default branch. If the key should not count, a listed person reads the project and sends it.",
        for_person: Some("A Send does not count until an engineer adds its sender."),
        request: Some("Once the sender has confirmed that fingerprint, please run this, and merge the change into the default branch:"),
    }
    AnswersDisputed: Disputed, Answer, AnswerQuestions, Yours, Press(&[Banners]) {
        command: "The person picks one in the window, or answers anew as `clarify answer --help` says, and sends.",
        next_step: Some("Say which answer holds, where people have sent different ones."),
    }
    AnswersUnmerged: MergeConflict, Restore, RestoreAnswers, Yours, Press(&[Merge]) {
        command: "The person runs `clarify restore {file}`, which keeps the answers of both sides.",
        next_step: Some("Put together the answers that git could not merge."),
    }
    NoQuestions: NoProject, WriteQuestions, WriteQuestions, Agent, Press(&[Message]) {
        advice: FIND_PROJECT,
        request: Some(WRITE_QUESTIONS),
        is_routine: true,
    }
    NoMission: NoProject, WriteQuestions, StartMission, Agent, Press(&[Message]) {
        advice: FIND_PROJECT,
        request: Some(WRITE_QUESTIONS),
        is_routine: true,
    }
    FileUnreadable: GuardUnknown, MendFile, FixFile, Agent, Press(&[Message]) {
        advice: "Mend {file}, or have the agent write it again.",
        for_person: Some("A file cannot be read. Ask the agent to repair it."),
        request: Some(REPAIR),
    }
    JournalUnreadable: JournalUnreadable, MendJournal, FixFile, Engineer, Press(&[Message, Banners]) {
        advice: "Mend that, and check again.",
        for_person: Some("Clarify cannot use its journal of your answers."),
        request: Some(CALL_ENGINEER),
    }
    EvaluationUnreadable: EvaluationUnreadable, RewriteEvaluation, FixFile, Yours, Press(&[Review, Message]) {
        advice: "Have the agent write the evaluation again, or delete it.",
        for_person: Some("The review of your answers cannot be read."),
        request: Some(REPAIR),
    }
    AnswersLost: AnswersLost, Restore, RestoreAnswers, Yours, Losses {
        command: "The person runs `clarify restore {file}`, which lists any that they must decide on.",
    }
    PartUnread: GuardUnknown, ReviewUnread, FixFile, Yours, Press(&[Banners]) {
        advice: "Mend {file}, if it is miswritten.",
        command: "If nothing is asked there, the person runs `clarify dismiss --unread {file}`.",
        next_step: Some("Look at what could not be read: it may be a question."),
    }
    ScopeTooBroad: ScopeRecommendation, NarrowScope, NarrowScope, Yours, Press(&[Banners, Message]) {
        command: "The person picks a narrower one, or keeps this with `clarify dismiss {dir} --scope`.",
        for_person: Some("Pick a narrower scope, or keep this one."),
        request: Some("Please start again with a narrower scope. Ask me which of these I want, and then write new questions for it."),
    }
    AgentFailed: MetadataError, RerunAgent, RerunAgent, Agent, Press(&[Message]) {
        advice: "Run that step again.",
        command: "To go on without that, the person runs `clarify dismiss {dir} --error`.",
        request: Some("Please run that step again. Keep every question and every answer of mine as it is."),
    }
    AnswersReworded: AnswersUnconfirmed, ConfirmAnswers, ConfirmAnswers, Yours, Press(&[Entry]) {
        command: CONFIRM,
        next_step: Some("Confirm the answers whose questions were reworded."),
    }
    MustAnswerOpen: MustAnswerOpen, Answer, AnswerQuestions, Yours, OpenQuestions {
        command: ANSWER,
        next_step: Some("Answer the must-answer questions."),
        is_routine: true,
    }
    QuestionsOpen: QuestionsOpen, Answer, AnswerQuestions, Yours, OpenQuestions {
        command: ANSWER,
        is_routine: true,
    }
    AnswersContradict: Contradiction, ResolveContradiction, ResolveContradictions, Yours, Press(&[Contradictions]) {
        command: "The person changes either side, or runs `clarify dismiss {dir} --contradiction {id}`.",
    }
    GateInsufficient: GateInsufficient, AnswerOrAutofill, AnswerQuestions, Yours, OpenQuestions {
        command: "The person answers them, or runs `clarify autofill {file}`.",
        next_step: Some("Answer or autofill at least half of the questions."),
        is_routine: true,
    }
    MustAnswerAutofilled: MustAnswerAutofilled, ConfirmAnswers, ConfirmAnswers, Yours, Press(&[Entry]) {
        command: CONFIRM,
    }
    DecisionsUnconfirmed: ContradictoryInputs, ConfirmDecisions, SettleDecisions, Yours, Press(&[Decisions]) {
        command: "The person runs `clarify decisions confirm {file}`.",
    }
    DecisionsContradict: ContradictoryInputs, SettleDecisions, SettleDecisions, Yours, Press(&[Contradictions]) {
        command: SETTLE,
    }
    DecisionsReopened: DecisionsReopened, SettleDecisions, SettleDecisions, Yours, Press(&[Contradictions]) {
        command: SETTLE,
    }
    DecisionsNeedReview: NeedsReview, SettleDecisions, SettleDecisions, Yours, Press(&[Entry]) {
        command: SETTLE,
    }
    AnswersUnconfirmed: AnswersUnconfirmed, ConfirmAnswers, ConfirmAnswers, Yours, Press(&[Entry]) {
        command: CONFIRM,
        next_step: Some("Confirm the answers that were filled in outside Clarify."),
    }
    PutAway: PutAway, BringBack, LeaveAlone, Nobody, Press(&[BringBack]) {
        command: "To go on with it, the person runs `clarify archive {file} --undo`.",
        is_routine: true,
    }
    GuardLowered: GuardLowered, Send, SendAnswers, Yours, Sending {
        command: SEND,
        next_step: Some("Wait for the person to see the difference, and to send."),
        for_person: Some("The agent removed its own guard. Send if you agree."),
    }
    ReceiptGone: ReceiptGone, Send, SendAnswers, Yours, Sending {
        advice: "Where git has it, `git log --diff-filter=D -- .clarify/sent` names the commit to revert. Otherwise:",
        command: SEND,
        for_person: Some("A Send has gone from this branch. Look, and send again."),
    }
    DecisionsDisputed: Disputed, Send, SendAnswers, Yours, Sending {
        command: SEND,
        for_person: Some("People sent different decisions. Send the ones that hold."),
    }
    PersonAnswering: PersonAnswering, Send, SendAnswers, Yours, Sending {
        command: SEND,
        is_routine: true,
    }
    NotSent: NotSent, Send, SendAnswers, Yours, Sending {
        command: SEND,
        is_routine: true,
    }
    QuestionsAskedBack: MustAnswerOpen, RewordQuestions, RewordQuestions, Agent, Sending {
        advice: "`clarify show {file}` has what the person wrote. Reword or withdraw them, and wait again.",
        request: Some("Please explain or reword them. `clarify show` has what I wrote under each. Then run `clarify wait`."),
        is_routine: true,
    }
    ContradictionSentBack: ContradictoryInputs, ReviseDecisions, ReviseDecisions, Agent, Sending {
        advice: REVISE,
    }
    DecisionsSentBack: DecisionsReopened, ReviseDecisions, ReviseDecisions, Agent, Sending {
        advice: REVISE,
    }
}

impl Problem {
    /// Whether it blocks under this rule.
    pub(super) fn counts(self, rule: SendRule) -> bool {
        match self {
            Self::NotSent => rule == SendRule::Required,
            Self::GuardLowered
            | Self::DecisionsNeedReview
            | Self::PutAway
            | Self::ReceiptInvalid
            | Self::ReceiptGone
            | Self::SignersUnreadable
            | Self::SignerUnknown
            | Self::DecisionsDisputed => rule != SendRule::HostContinues,
            _ => true,
        }
    }

    /// The person has had their say, and waiting for them would be in vain.
    pub fn is_agents(self) -> bool {
        matches!(self.row(), Row { turn: Turn::Agent, way: Sending, .. })
    }
}
