use clarify_core::Gate;
use clarify_core::check::{BlockerCode, FileView, GuardState, ProjectFiles, SendRule, StepLayout};
use clarify_core::{Error, ParsedFile};

use crate::support::*;

fn view(text: &str) -> FileView {
    let mut view = FileView::default();
    match ParsedFile::read(text) {
        Ok(file) => view.show(file.document),
        Err(problem) => view.problem = Some::<Error>(problem),
    }
    view
}

fn project(clarifications: Option<&str>, decisions: Option<&str>) -> ProjectFiles {
    ProjectFiles {
        questions: clarifications.map(view).into_iter().collect(),
        decisions: decisions.map(view),
        ..Default::default()
    }
}

#[test]
fn flags() {
    use GuardState::{Off, On, Unknown};
    let cases = [
        ("---\nFLAG: true\n---", On),
        ("---\nFLAG: True\n---", On),
        ("---\nFLAG: \"true\"\n---", On),
        ("---\nFLAG: yes\n---", On),
        ("\n\n---\nFLAG: true # why\n---", On),
        ("---\ntitle: a: b\nFLAG: true\n---", On),
        ("---\n  round: 1\n  FLAG: true\n---", On),
        ("---\nFLAG: false\nFLAG: true\n---", On),
        ("---\n{FLAG: true}\n---", On),
        ("```md\n---\nFLAG: true\n---\n```", On),
        ("---\ntitle: \"open\nFLAG: true\n---", On),
        ("---\nFLAG: true", On),
        (r#"{"metadata": {"FLAG": true}, "decisions": []}"#, On),
        (r#"{"metadata": {"FLAG": "true"}}"#, On),
        ("---\nFLAG: false\n---", Off),
        ("---\nFLAG: revised\n---", Off),
        ("---\nFLAG: null\n---", Off),
        ("# Decisions\nFLAG: true", Off),
        ("---\nround: 1\n---\nFLAG: true", Off),
        ("---\nnested:\n  FLAG: true\n---", Off),
        ("---\ntitle: a: b\nnote: |\n  FLAG: true\n---", Off),
        ("---\n# FLAG: true\nround: 1\n---", Off),
        ("---\n---\n", Off),
        ("---\n\n### D1: Starts with a rule", Off),
        (r#"{"metadata": {"FLAG": null, "plan": {"FLAG": true}}}"#, Off),
        (r#"{"decisions": []}"#, Off),
        ("", Unknown),
        (" \n", Unknown),
        ("--", Unknown),
        ("---\nround: 1\n", Unknown),
        ("---\nround: 1\n### D1: x\n---\n", Unknown),
        ("---\nFLAG: maybe\n---", Unknown),
        ("---\nFLAG:\n---", Unknown),
        ("---\nFLAG: [true]\n---", Unknown),
        ("---\nFLAG:true\n---", Unknown),
        ("---\nround: 1\n FLAG: true\n---", Unknown),
        ("\0\0\0\0", Unknown),
        (r#"{"metadata": {"FLAG": tr"#, Unknown),
        (r#"{"metadata": 3}"#, Unknown),
        ("{}", Unknown),
    ];
    for (text, wanted) in cases {
        let decisions = project(None, Some(&text.replace("FLAG", "contradictory_inputs")));
        assert_eq!(decisions.guards().contradictory_inputs, wanted, "{text:?}");
        assert_eq!(decisions.check(false, SendRule::Waived).ready, wanted == Off, "{text:?}");
        let clarifications = project(Some(&text.replace("FLAG", "scope_recommendation")), None);
        assert_eq!(clarifications.guards().scope_recommendation, wanted, "{text:?}");
    }
}

#[test]
fn disabled_steps() {
    let (scope, contradiction) =
        ("---\nscope_recommendation: true\n---", "---\ncontradictory_inputs: true\n---\n### D1: x");
    let cases: [(_, _, &[u32], &[u32]); 8] = [
        (None, None, &[], &[]),
        (Some(scope), None, &[2, 3, 4, 5], &[1, 2, 3]),
        (Some(""), None, &[2, 3, 4, 5], &[1, 2, 3]),
        (None, Some(scope), &[5], &[3]),
        (None, Some(contradiction), &[5], &[3]),
        (None, Some(""), &[5], &[3]),
        (None, Some(r#"{"decisions": []}"#), &[], &[3]),
        (Some(contradiction), Some("### D1: x"), &[], &[]),
    ];
    for (clarifications, decisions, six, four) in cases {
        let project = project(clarifications, decisions);
        assert_eq!(
            (
                &project.disabled_steps(StepLayout::Six)[..],
                &project.disabled_steps(StepLayout::Four)[..]
            ),
            (six, four),
            "{clarifications:?} {decisions:?}"
        );
    }
}

#[test]
fn the_gate_turns_at_half_and_at_85_percent() {
    for (answered, total, wanted) in [
        (0, 0, Gate::Sufficient),
        (9, 20, Gate::Insufficient),
        (10, 20, Gate::Mixed),
        (16, 20, Gate::Mixed),
        (17, 20, Gate::Sufficient),
    ] {
        let questions: String = (0..total)
            .map(|n| {
                format!(
                    "### Q{n}: T{n}\nA. x\nB. Other\n**Answer:** {}\n",
                    if n < answered { "A" } else { "B" }
                )
            })
            .collect();
        let check = project(Some(&format!("---\nquestion_count: {total}\n---\n{questions}")), None)
            .check(false, SendRule::Waived);
        assert_eq!(
            (check.gate, check.ready),
            (wanted, wanted != Gate::Insufficient),
            "{answered} of {total}"
        );
    }
}

#[test]
fn keeping_the_scope_changes_one_word() {
    let kept =
        read("---\nscope_recommendation: yes # too wide\n---\nText").with_scope_kept().unwrap();
    assert_eq!(kept.text(), "---\nscope_recommendation: false # too wide\n---\nText");
}

#[test]
fn a_file_that_stops_in_the_middle_blocks_and_a_miscount_only_warns() {
    let whole = fixture(BILLING).text().to_owned();
    let state = |text: &str| project(Some(text), None).guards().scope_recommendation;
    assert_eq!(state(&whole[..whole.find("A. UTC").unwrap()]), GuardState::Unknown);
    assert_eq!(state(&whole[..whole.find("### Q12").unwrap()]), GuardState::Unknown);
    let miscounted = project(Some(&whole.replace("count: 25", "count: 28")), None)
        .check(false, SendRule::Waived);
    assert_eq!(
        (miscounted.guards.scope_recommendation, miscounted.warnings.len()),
        (GuardState::Off, 1)
    );

    let decisions = fixture("projects/support-routing/context/decisions.md")
        .text()
        .replace("contradictory_inputs: true\n", "");
    assert!(
        !project(None, Some(&decisions[..decisions.find("A new ticket goes").unwrap()]))
            .check(false, SendRule::Waived)
            .ready
    );
    assert!(
        !project(
            Some("# MISSION\nstatus: clarifying\n## NEED_CLARIFICATION\n**Which one?**"),
            None
        )
        .check(false, SendRule::Waived)
        .ready
    );
    assert_eq!(
        project(None, Some("# Title\n---\ncontradictory_inputs: true\n---\n### D1: x"))
            .check(false, SendRule::Waived)
            .warnings
            .len(),
        1
    );
}

#[test]
fn a_file_whose_questions_were_not_read_is_not_ready() {
    let mission = |rest: &str| {
        format!("---\ntype: CLARIFICATION\nstatus: clarifying\n---\n## INTENT\nx\n{rest}")
    };
    let cases = [
        ("API Error: 500".into(), BlockerCode::NoProject),
        ("Here it is:\n```md\n### Q1: x\n```".into(), BlockerCode::NoProject),
        ("---\nquestion_count: 23\n---\n## Pricing".into(), BlockerCode::NoProject),
        (r#"{"metadata": {"question_count": 5}, "sections": []}"#.into(), BlockerCode::NoProject),
        (r#"{"metadata": {}, "sections": {"S1": {}}}"#.into(), BlockerCode::GuardUnknown),
        (mission("## To settle\n- Which one?"), BlockerCode::GuardUnknown),
        (mission("### NEED_CLARIFICATION\n- [ ] Which?"), BlockerCode::MustAnswerOpen),
        (
            mission("## Open questions\n- Which?").replace("clarifying", "needs-clarification"),
            BlockerCode::MustAnswerOpen,
        ),
    ];
    for (text, wanted) in cases {
        let blockers = project(Some(&text), None).check(false, SendRule::Waived).blockers;
        assert_eq!(blockers.iter().map(|b| b.code).collect::<Vec<_>>(), [wanted], "{text}");
    }
}

#[test]
fn a_host_with_its_own_continue_button_needs_no_send() {
    let files =
        project(None, Some("### D1: Sail\n- **Decision:** Paper.\n- **Status:** needs-review\n"));
    let codes =
        |rule| Vec::from_iter(files.check(false, rule).blockers.iter().map(|each| each.code));
    assert_eq!(codes(SendRule::Required), [BlockerCode::NeedsReview, BlockerCode::NotSent]);
    assert_eq!(codes(SendRule::Waived), [BlockerCode::NeedsReview]);
    let check = files.check(false, SendRule::HostContinues);
    assert!(check.ready && check.warnings == ["Marked for the person's review: D1."]);
}
