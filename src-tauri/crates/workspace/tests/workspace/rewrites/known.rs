//! What only long runs found.

use super::*;

#[test]
fn known_sequences() {
    use Step::*;
    let answer = |question, has_note| Answer { question, choice: 0, has_note };
    let sequences = [
        (0, vec![answer(1, false), SwitchBranch, answer(1, true), Restyle, SwitchBranch, Restore]),
        (
            0,
            vec![
                EditByHand { question: 4, choice: 1 },
                AskColleague { question: 4, choice: 0 },
                Place(0),
                Reorder(0),
                SwitchBranch,
                Renumber(4),
                EditByHand { question: 0, choice: 0 },
                SwitchBranch,
                answer(4, false),
                Restyle,
                Undo,
                SwitchBranch,
                answer(0, false),
            ],
        ),
        (3, vec![answer(4, true), Truncate(97), Send]),
        (
            3,
            vec![
                Answer { question: 3, choice: 2, has_note: false },
                answer(0, false),
                Truncate(77),
                Restore,
            ],
        ),
        (
            0,
            vec![
                answer(0, false),
                answer(0, false),
                answer(0, false),
                Undo,
                answer(4, false),
                Dismiss(0),
                Restyle,
                SwitchBranch,
                AskColleague { question: 3, choice: 2 },
                Reorder(0),
                answer(0, false),
                answer(0, false),
                Reorder(0),
                answer(0, false),
                answer(0, false),
                answer(0, false),
                EditByHand { question: 3, choice: 0 },
                Undo,
                Renumber(4),
                answer(0, false),
                SwitchBranch,
                Autofill,
                Dismiss(0),
                answer(0, false),
                Undo,
                Dismiss(0),
                Dismiss(0),
                StaleRewrite,
                SwitchBranch,
                Send,
                EditByHand { question: 0, choice: 0 },
                Move { is_rewritten: false },
                Reword(0),
                Undo,
                Reorder(0),
                Clear(0),
                Restyle,
            ],
        ),
        (
            2,
            vec![
                Answer { question: 3, choice: 2, has_note: false },
                Redo,
                Reword(4),
                StaleRewrite,
                answer(3, false),
                AskColleague { question: 4, choice: 1 },
                Answer { question: 3, choice: 2, has_note: true },
                Dismiss(3),
                AgentReads,
                EditByHand { question: 3, choice: 0 },
                EditByHand { question: 3, choice: 0 },
                answer(0, true),
                Restyle,
                Rewrap,
                Copy,
                EditByHand { question: 4, choice: 1 },
                Answer { question: 3, choice: 2, has_note: false },
                Reorder(0),
                Redo,
                Place(0),
                Move { is_rewritten: true },
                Undo,
                Answer { question: 1, choice: 2, has_note: false },
                Place(1),
                Reorder(4),
                TakeBack,
                Dismiss(4),
                Dismiss(1),
                Answer { question: 2, choice: 1, has_note: false },
                answer(1, true),
                Undo,
                Place(4),
                SetClockBack,
                Clear(1),
                answer(2, false),
                Restore,
                Place(2),
            ],
        ),
    ];
    for (format, steps) in sequences {
        let mut world = World::new(FORMATS[format]);
        for (number, step) in steps.iter().enumerate() {
            world.take(step, number);
            world.check();
        }
    }
}
