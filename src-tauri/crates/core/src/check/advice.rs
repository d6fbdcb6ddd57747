//! What a blocker's message tells its reader to do. An agent is never given the person's commands.

use super::{Blocker, Check, Remedy, Turn};

impl Check {
    /// `fill` gives the word for `file`, `dir`, `place` or `id` in a command.
    pub fn advise(&mut self, is_for_agent: bool, fill: impl Fn(&Blocker, &str) -> String) {
        for blocker in &mut self.blockers {
            let words = blocker.problem.row().words;
            let rest = match (words.advice, words.command) {
                (_, command) if !is_for_agent || command.is_empty() => command,
                ("", _) => "Tell the person.",
                _ => "Otherwise, tell the person.",
            };
            let text = format!(" {}", format!("{} {rest}", words.advice).trim());
            let parts = text.split(['{', '}']).zip([false, true].into_iter().cycle());
            let filled = parts
                .map(|(part, is_name)| if is_name { fill(blocker, part) } else { part.into() });
            let filled: String = filled.collect();
            blocker.message += &filled;
        }
        let Some(first) = self.blockers.first().filter(|_| is_for_agent) else { return };
        self.next_step = match first.problem.row().turn {
            _ if first.remedy == Remedy::Send => {
                "Tell the person, and wait for them to send.".into()
            }
            Turn::Yours => {
                format!("Tell the person, and wait. This is for them alone: {}", self.next_step)
            }
            _ => return,
        };
    }
}
