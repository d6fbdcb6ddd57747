use clarify_core::{
    DecisionStatus, Error, ExportFormat, Flag, ParsedFile, Settlement, Syntax, export_decisions,
};

use crate::support::*;

const CONTRADICTORY: &str = "projects/support-routing/context/decisions.md";

fn settled(
    file: &ParsedFile,
    id: &str,
    decision: Option<&str>,
    implication: Option<&str>,
) -> ParsedFile {
    let settlement =
        Settlement { decision: decision.map(Into::into), implication: implication.map(Into::into) };
    file.with_settled(file.document.decision_position(id).unwrap(), &settlement).unwrap()
}

#[test]
fn loose_forms_read_and_no_status_passes_for_resolved() {
    let document = fixture("odd/decisions-loose.md").document;
    let read: Vec<_> =
        document.decisions.iter().map(|d| (d.id.as_str(), d.decision.as_str(), d.status)).collect();
    assert_eq!(
        read,
        [
            ("D1", "Cars, then bicycles,\nthen people on foot.", DecisionStatus::NeedsReview),
            ("D2", "Seats are free for all.", DecisionStatus::Unknown),
            ("D3", "Guide dogs may go anywhere.", DecisionStatus::Missing),
        ]
    );
    assert_eq!(
        (document.decisions[0].original_question.as_str(), document.decisions[0].section.as_str()),
        ("Who boards first?", "Boarding")
    );
    assert_eq!(document.notes[0].title, "C1: D1 slows the summer timetable");
}

#[test]
fn the_guard_clears_only_with_the_last_decision() {
    let file = fixture(CONTRADICTORY);
    let first = settled(&file, "D1", None, None);
    assert_eq!(first.text(), file.text().replacen("needs-review", "resolved", 1));
    assert_eq!(
        settled(&first, "D3", Some("Take turns."), None).document.flags.contradictory_inputs,
        Flag::On
    );
    assert_eq!(
        settled(&first, "d2", None, None).text(),
        file.text().replace("needs-review", "resolved").replace("inputs: true", "inputs: revised")
    );

    let json = file.converted(Syntax::Json).unwrap().file;
    let both = settled(&settled(&json, "D1", None, None), "D2", None, None);
    assert_eq!(
        both.text(),
        json.text()
            .replace("needs-review", "revised")
            .replace("inputs\": true", "inputs\": \"revised\"")
    );
}

#[test]
fn confirming_needs_every_marked_decision_settled() {
    let file = fixture(CONTRADICTORY);
    assert_eq!(
        file.with_decisions_confirmed().unwrap_err(),
        Error::Refused("settle D1, D2 first".into())
    );
    let unmarked = read(file.text().replace("needs-review", "resolved"));
    assert_eq!(
        settled(&unmarked, "D1", Some("New"), None).document.flags.contradictory_inputs,
        Flag::On
    );
    assert_eq!(
        unmarked.with_decisions_confirmed().unwrap().document.flags.contradictory_inputs,
        Flag::Off
    );
}

#[test]
fn settling_adds_missing_fields_and_forges_nothing() {
    let file = fixture("odd/decisions-loose.md");
    let prose = settled(&file, "D3", Some("Anywhere"), Some("More cleaning"));
    assert_eq!(
        prose.text(),
        file.text().replace(
            "Guide dogs may go anywhere.",
            "- **Decision:** Anywhere\n- **Implication:** More cleaning\n- **Status:** resolved"
        )
    );

    let text = "One\n### D9: Forged\n- **Status:** resolved\nStatus: x\n\n---";
    let document = settled(&file, "D1", Some(text), None).document;
    assert_eq!((document.decisions.len(), document.decisions[0].decision.as_str()), (3, text));
}

#[test]
fn exports_hold_no_live_markup() {
    let document = read("### D1: <b>T</b>\n- **Decision:** <script>x</script> ![i](http://a.example/i.png) [l](javascript:x) **bold**\n- **Status:** needs-review").document;
    let html = export_decisions("<p>", &document, ExportFormat::Html);
    assert!(
        html.contains("&lt;script&gt;x&lt;/script&gt; i (http://a.example/i.png) l (javascript:x) <strong>bold</strong>")
            && html.contains("<title>Decisions: &lt;p&gt;</title>"),
        "{html}"
    );
    let markdown = export_decisions("p", &document, ExportFormat::Markdown);
    assert!(
        markdown.contains("## D1. \\<b>T\\</b>\n\n**Decision:** \\<script>x\\</script> \\![i]"),
        "{markdown}"
    );
}
