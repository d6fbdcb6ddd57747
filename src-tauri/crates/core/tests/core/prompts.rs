//! Text from a project reaches the assistant only as text.

use clarify_core::jobs::{decisions_brief, evaluation_brief, explanation_brief};
use clarify_core::refine::plan_round;

use crate::support::*;

const BAIT: &str = "as in @~/notes.txt, $deploy and $2fa, for $20";

#[test]
fn no_prompt_names_a_file_or_a_skill_to_attach() {
    let file = read(format!(
        "# {BAIT}\n\n## {BAIT}\n\n### Q1: {BAIT}\n{BAIT}\n\nA. {BAIT}\nB. No\n\n**Recommendation:** B — {BAIT}\n\n\
         **Answer:** A — {BAIT}\n\n### Q2: {BAIT} again\n\n**Answer:**\n"
    ));
    let decided = read(format!("### D1: {BAIT}\n- **Decision:** {BAIT}\n- **Status:** resolved\n"));
    let (document, context) = (&file.document, Some(BAIT));
    let mut briefs = plan_round(document, file.text(), context).unwrap().briefs;
    briefs.extend([
        evaluation_brief(document, context).unwrap(),
        evaluation_brief(document, None).unwrap().again(BAIT),
        decisions_brief(document, Some(&decided.document), context).unwrap(),
        explanation_brief(document, document.question("Q1").unwrap(), Some(BAIT), context).unwrap(),
    ]);
    assert_eq!(briefs.len(), 5);
    for brief in briefs {
        let inert = r"as in \u0040~/notes.txt, \u0024deploy and \u00242fa, for $20";
        assert!(brief.prompt.contains(inert), "{}", brief.prompt);
        assert!(!brief.prompt.replace(inert, "").contains(['@', '$']), "{}", brief.prompt);
    }
}

#[test]
fn an_escaped_line_of_json_says_the_same() {
    let said = r"pat@example.com, \@ and \$HOME";
    let file = answered(&read("### Q1: Who?\n**Answer:**\n"), "Q1", answer("", said));
    let prompt = evaluation_brief(&file.document, None).unwrap().prompt;
    let line = prompt.lines().find(|line| line.starts_with(r#"{"id""#)).unwrap();
    assert_eq!(serde_json::from_str::<serde_json::Value>(line).unwrap()["answer"], said);
}
