//! Known questions, printed in every mix of the ways that agents write them.

use proptest::prelude::*;
use proptest::sample::select;

use crate::support::*;

struct Language {
    question: &'static str,
    tag: &'static str,
    /// `{}` is a number, which keeps one question from being another's copy.
    asks: &'static str,
    choices: [&'static str; 4],
    prose: &'static str,
    words: &'static str,
}

#[rustfmt::skip]
static LANGUAGES: [Language; 4] = [
    Language { question: "Question", tag: "Answer", asks: "Who opens gate {} in the morning?", choices: ["The warden", "Whoever comes first", "Nobody, it stays open", "The caretaker"], prose: "The garden has two hundred plots.", words: "The people next door" },
    Language { question: "Pregunta", tag: "Respuesta", asks: "¿Quién abre la puerta {} por la mañana?", choices: ["El guarda", "Quien llegue primero", "Nadie, queda abierta", "La conserje"], prose: "El huerto tiene doscientas parcelas.", words: "Los vecinos de al lado" },
    Language { question: "質問", tag: "回答", asks: "朝に門{}を開けるのは誰ですか？", choices: ["管理人", "最初に来た人", "開けたままにする", "用務員"], prose: "菜園には二百の区画があります。", words: "隣の人に頼みます" },
    Language { question: "질문", tag: "답변", asks: "아침에 {}번 문은 누가 여나요?", choices: ["관리인", "먼저 온 사람", "열어 둔다", "경비원"], prose: "텃밭에는 이백 개의 구획이 있습니다.", words: "옆집에 부탁합니다" },
];

const LEADS: &[&str] = &[
    "## {question} {n}\n{asks}",
    "### {question} {n}: {asks}",
    "## Q{n}. {asks}",
    "#### Q{n}\n\n**{asks}**",
    "**Q{n}**: {asks}",
    "**{question} {n}: {asks}**",
    "## {asks}",
    "### {n}. {asks}",
    "**{asks}**",
    "{n}. {asks}",
    "{asks}",
];

/// `{L}` is the letter, `{l}` the same in lower case, and `{1}` its number.
const MARKS: &[&str] = &[
    "{L}) ",
    "{L}. ",
    "{l}) ",
    "- {L}) ",
    "- {L}: ",
    "- {L} — ",
    "{L} - ",
    "-\u{a0}{L}\u{a0}—\u{a0}",
    "* **{L}** — ",
    "**{L})** ",
    "({L}) ",
    "[{L}] ",
    "[{L}]: ",
    "- [{L}] ",
    "- [ ] {L}) ",
    "Option {L}: ",
    "- **Option {L}**: ",
    "##### Option {L}: ",
    "{L} → ",
    "【{L}】 ",
    "{1}) ",
    "({1}) ",
];

const SLOTS: &[&str] = &[
    "[{tag}]:",
    "[Answer]:",
    "**[Answer]:**",
    "**[Answer]**:",
    "- [Answer]:",
    "> [Answer]:",
    "[Answer]：",
];
const BETWEEN: &[&str] = &["\n", "\n---\n\n", "\n## Gates\n\n", "\n## Gates\n\n{prose}\n\n"];

#[derive(Debug, Clone)]
struct Style {
    language: usize,
    lead: &'static str,
    mark: &'static str,
    slot: &'static str,
    /// Whether a blank line stands above the choices, between them and above the slot.
    gaps: [bool; 3],
    between: &'static str,
}

#[derive(Debug, Clone)]
struct Known {
    choices: usize,
    /// The position of the choice that is picked. Past the last one, the answer is in words.
    answer: Option<usize>,
    has_prose: bool,
}

impl Style {
    fn language(&self) -> &Language {
        &LANGUAGES[self.language]
    }

    fn asks(&self, at: usize) -> String {
        self.language().asks.replace("{}", &(70 + at).to_string())
    }

    fn id(&self, choice: usize) -> String {
        char::from(if self.mark.contains("{1}") { b'1' } else { b'A' } + choice as u8).into()
    }

    fn print(&self, known: &[Known]) -> String {
        let language = self.language();
        let [above, among, below] = self.gaps.map(|has_gap| if has_gap { "\n" } else { "" });
        let question = |(at, known): (usize, &Known)| {
            let lead =
                self.lead.replace("{n}", &(at + 1).to_string()).replace("{asks}", &self.asks(at));
            let choice = |at: usize| {
                let id = self.id(at);
                let mark = self
                    .mark
                    .replace("{L}", &id)
                    .replace("{1}", &id)
                    .replace("{l}", &id.to_lowercase());
                format!("{mark}{}\n", language.choices[at])
            };
            let choices = Vec::from_iter((0..known.choices).map(choice)).join(among);
            let answer = known.answer.map_or(String::new(), |at| {
                format!(" {}", if at < known.choices { self.id(at) } else { language.words.into() })
            });
            let prose = if known.has_prose { "\n{prose}\n" } else { "" };
            format!("{lead}\n{prose}{above}{choices}{below}{}{answer}\n", self.slot)
        };
        let all = Vec::from_iter(known.iter().enumerate().map(question)).join(self.between);
        format!("# Garden\n\n{{prose}}\n\n{all}")
            .replace("{question}", language.question)
            .replace("{tag}", language.tag)
            .replace("{prose}", language.prose)
    }

    fn wanted(&self, known: &Known) -> (Vec<&str>, String) {
        let answer = match known.answer {
            None => "-".into(),
            Some(at) if at < known.choices => format!("{}|", self.id(at)),
            Some(_) => format!("|{}", self.language().words),
        };
        (self.language().choices[..known.choices].into(), answer)
    }
}

fn style() -> impl Strategy<Value = Style> {
    (
        0..LANGUAGES.len(),
        select(LEADS),
        select(MARKS),
        select(SLOTS),
        any::<[bool; 3]>(),
        select(BETWEEN),
    )
        .prop_map(|(language, lead, mark, slot, gaps, between)| Style {
            language,
            lead,
            mark,
            slot,
            gaps,
            between,
        })
}

fn known() -> impl Strategy<Value = Known> {
    (select(&[0, 2, 3, 4][..]), prop::option::of(0..5usize), any::<bool>())
        .prop_map(|(choices, answer, has_prose)| Known { choices, answer, has_prose })
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn the_questions_come_back_and_an_answer_changes_only_its_line(style in style(), known in prop::collection::vec(known(), 1..4), last: bool) {
        let text = style.print(&known);
        let file = read(text.as_str());
        let found: Vec<_> = file.document.questions().collect();
        prop_assert_eq!((found.len(), file.document.unread.len()), (known.len(), 0), "\n{}", text);
        for (at, (question, known)) in found.iter().zip(&known).enumerate() {
            let choices = question.choices.iter().map(|choice| &*choice.text).collect();
            prop_assert_eq!((choices, answer_of(question)), style.wanted(known), "\n{}", text);
            let shown = [&question.title, &question.text];
            prop_assert!(shown.iter().any(|words| words.contains(&style.asks(at))), "{:?} in\n{}", shown, text);
        }

        let at = if last { known.len() - 1 } else { 0 };
        let pick = if known[at].choices > 0 { style.id(1) } else { String::new() };
        let edited = file.with_answers(&[(&found[at].key, answer(&pick, "Only in summer"))]);
        prop_assert!(edited.is_ok(), "{:?} in\n{}", edited.err(), text);
        let edited = edited.unwrap();
        let unticked = edited.text().replace("[x]", "[ ]");
        let lines = unticked.lines().filter(|line| !line.contains("end of answer"));
        let changed: Vec<_> = lines.clone().zip(text.lines()).filter(|(new, old)| new != old).collect();
        prop_assert_eq!((lines.count(), changed.len()), (text.lines().count(), 1), "\n{}", edited.text());
        prop_assert!(changed[0].0.ends_with("Only in summer"));
    }
}
