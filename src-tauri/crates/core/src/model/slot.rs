//! Where in its file an answer or a decision stands. Readers note it, and writers use it.

use std::ops::Range;

/// Where a question's answer is written.
#[derive(Debug, Clone, Default)]
pub(crate) enum Slot {
    #[default]
    Nowhere,
    Line(AnswerLine),
    /// The members of the JSON object at this offset.
    Object(usize),
}

/// A question that has only moved by some bytes is still the same question.
impl PartialEq for Slot {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

/// Where a decision's fields are written.
#[derive(Debug, Clone, Default, PartialEq)]
pub(crate) enum DecisionSlots {
    #[default]
    Nowhere,
    Lines(Box<FieldLines>),
    Object(usize),
}

#[derive(Debug, Clone, Default, PartialEq)]
pub(crate) struct AnswerLine {
    /// What an answer replaces.
    pub span: Range<usize>,
    /// Where it ends instead, when the possible answer below it becomes the answer.
    pub possible_end: Option<usize>,
    /// Its choices are interrupted, or stand below it.
    pub has_scattered_choices: bool,
    /// Written before the answer: a label that the file lacks, or the rest of one.
    pub opening: String,
    /// The file has no answer line, so there is nothing to clear.
    pub is_absent: bool,
    pub indent: String,
    pub style: Style,
    /// The tick box of each choice that has one: its place, and the choice's position.
    pub boxes: Vec<(usize, usize)>,
    /// A box that is ticked once the question is answered.
    pub done_box: Option<usize>,
    /// The end of the question's last line.
    pub end: usize,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub(crate) enum Style {
    /// `B — note`.
    #[default]
    Letter,
    /// `B — the choice's text — note`, since Markdown tools take `[Answer]: B` for a link
    /// definition and delete it.
    SpelledOut,
}

/// Where the fields that a person can change stand.
#[derive(Debug, Clone, Default, PartialEq)]
pub(crate) struct FieldLines {
    pub decision: Option<Field>,
    pub implication: Option<Field>,
    pub status: Option<Field>,
    /// The text of a decision that is prose and has no fields.
    pub prose: Option<Range<usize>>,
    /// The end of the entry's last line.
    pub end: usize,
}

/// A label's value.
#[derive(Debug, Clone, Default, PartialEq)]
pub(crate) struct Field {
    pub value: String,
    /// From the end of the label to the end of the value.
    pub span: Range<usize>,
    /// What further lines of the value start with.
    pub indent: String,
    /// How many lines it takes, the label's included.
    pub length: usize,
}
