//! Replies as people type them in a chat.

use clarify_core::ParsedFile;
use clarify_core::colleagues::{Handing, Receiving};
use clarify_core::journal::Ledger;

const QUESTIONS: &str = "### Q3: Revenue\nHow is revenue counted?\n\nA. Gross\nB. Net\nC. Other (please specify)\n\n**Answer:**\n\n\
    #### Refinements\n\n##### R3.1: Refunds\nAre refunds taken off?\n\nA. Yes\nB. No\n\n**Answer:**\n\n\
    ### Q4: Regions\nWhich regions? (select all that apply)\n\nA. North\nB. South\nC. West\n\n**Answer:**\n\n\
    ### Q12: Owner\nWho owns the report?\n\n**Answer:**\n";

/// What is placed, then `-` and what is passed on, then `?` and what is in doubt.
fn read(asked: &[&str], text: &str) -> String {
    let (document, mut state) = (ParsedFile::read(QUESTIONS).unwrap().document, Ledger::default());
    let handing =
        Handing::new(&document, &Vec::from_iter(asked.iter().map(|id| id.to_string())), "Sam", "")
            .unwrap();
    crate::support::perform(&mut state, "Dana", handing.deeds());
    let text = text
        .replace("MESSAGE", &handing.message())
        .replace("QUOTED", &format!("> {}", handing.message().replace('\n', "\n> ")));
    let Ok((receipt, ..)) = Receiving { text, ..Receiving::default() }.plan(&document, &state)
    else {
        return String::new();
    };
    let placed = receipt
        .placed
        .iter()
        .map(|each| format!("{}={}|{}", each.id, each.answer.choices.join("+"), each.answer.text));
    let passed = receipt.passed.iter().map(|each| format!("-{}", each.id));
    let doubts = receipt.ambiguous.iter().map(|each| format!("?{}", each.id));
    placed.chain(passed).chain(doubts).collect::<Vec<_>>().join(" ")
}

#[track_caller]
fn expect(asked: &[&str], cases: &[(&str, &str)]) {
    let wrong: Vec<_> = cases
        .iter()
        .map(|(text, wanted)| (text, read(asked, text), wanted))
        .filter(|(_, found, wanted)| found != **wanted)
        .collect();
    assert!(wrong.is_empty(), "{wrong:#?}");
}

#[test]
fn what_is_plain_is_placed() {
    expect(
        &[],
        &[
            ("Q3: b - net of tax", "Q3=Net|net of tax"),
            ("Q3) B", "Q3=Net|"),
            ("3B 4C", "Q3=Net| Q4=West|"),
            ("3b, 4a and c", "Q3=Net| Q4=North+West|"),
            ("q3 b. Thanks!", "Q3=Net|"),
            ("3. B\r\n4. A, B\r\n12. Kim does.", "Q3=Net| Q4=North+South| Q12=|Kim does."),
            ("- **Q3:** B (after tax)\n* Question 4 - option C", "Q3=Net|after tax Q4=West|"),
            ("Hi Dana! Q3: B, Q4: C; Q12: Kim", "Q3=Net| Q4=West| Q12=|Kim"),
            ("Hi Dana, 3B 4C", "Q3=Net| Q4=West|"),
            ("For Q3: B because auditors ask.", "Q3=Net|because auditors ask."),
            ("Q3: net", "Q3=Net|"),
            ("Q3: B) Net", "Q3=Net|"),
            ("Q3: C - by contract", "Q3=|by contract"),
            ("Q3: a mix of both", "Q3=|a mix of both"),
            ("Q3: B - we switch in Q4", "Q3=Net|we switch in Q4"),
            ("R3.1: b\n3.1 B", "R3.1=No|"),
            ("Ｑ３：Ｂ", "Q3=Net|"),
            ("Q3:\nB\nThanks,\nSam", "Q3=Net|"),
            ("Q12: Kim,\nand Lee in summer\ncheers\nsam", "Q12=|Kim,\nand Lee in summer"),
            ("Q3. How is revenue counted? B", "Q3=Net|"),
            ("Q3. Revenue: B", "Q3=Net|"),
            ("Q3: B\n\nOn Monday at 10:30, Dana wrote:\nQUOTED", "Q3=Net|"),
            ("Q3: B\n\n-----Original Message-----\nMESSAGE", "Q3=Net|"),
            ("10:30 works for me. I have 3 a day.\nQ4: B", "Q4=South|"),
            ("Q3: not mine\nQ4: no idea, sorry\nQ12: ask Kim", "-Q3 -Q4 -Q12"),
            ("Q3: B 👍\n@Dana Q4: I'd go with A please", "Q3=Net| Q4=North|"),
            ("For Q3, B. For Q4, A.", "Q3=Net| Q4=North|"),
            ("| Q3 | B |\n`Q4` A is fine", "Q3=Net| Q4=North|"),
            ("Q3 (revenue): definitely B\n\nQ4:\n\nA", "Q3=Net| Q4=North|"),
            (
                "Q3: B\nOnly once it is audited.\n- and signed\nSam Lee\nsam@example.com",
                "Q3=Net|Only once it is audited.\n- and signed",
            ),
            ("Q3: B\n\nSam Lee\nBuilding 2, 4B, High St 7a", "Q3=Net|"),
            (
                "> Q3. Revenue\n> How is revenue counted?\nB\n\n> Q4. Regions\na - for now",
                "Q3=Net| Q4=North|for now",
            ),
            (
                "Q3. Revenue\nHow is revenue counted?\n   A) Gross\n   B) Net\nb - after tax\nQ4: A",
                "Q3=Net|after tax Q4=North|",
            ),
            ("Q3: not my favourite, but by contract", "Q3=|not my favourite, but by contract"),
            (
                "Q12: Ask the sales lead of each region to sign it",
                "Q12=|Ask the sales lead of each region to sign it",
            ),
            ("Q3: B\n\nFrom: Sam\nSent: Monday\n\nQ3: A", "Q3=Net| ?Q3"),
        ],
    );
    expect(&["Q4"], &[("A and B", "Q4=North+South|")]);
    expect(
        &["Q3"],
        &[("Hi,\nB - net of tax\nSam", "Q3=Net|net of tax"), ("A good question. Let me see.", "")],
    );
}

#[test]
fn what_could_mean_two_things_is_never_guessed() {
    expect(
        &[],
        &[
            ("Q3: A or B", "?Q3"),
            ("Q3: B?", "?Q3"),
            ("Q3: A, B", "?Q3"),
            ("Q3: F", "?Q3"),
            ("Q3: C", "?Q3"),
            ("Q3: not B", "?Q3"),
            ("Q3: B is wrong", "?Q3"),
            ("Q3: B - Gross", "?Q3"),
            ("Q3: B, or maybe A", "?Q3"),
            ("Q3: B\nactually A", "?Q3"),
            ("Q3: what do you mean?", "?Q3"),
            ("Q3: A\nQ4: A\nQ3: B", "Q4=North| ?Q3 ?Q3"),
            ("Q3: A\nQ3: hm, is that right?", "?Q3 ?Q3"),
            ("Q3 and Q4: B", "?Q3 ?Q4"),
            ("Q3-4: fine", "?Q3"),
            ("Q3: B unless Q4: A", "?Q3 ?Q4"),
            ("I would never say Q3: B", "?Q3"),
            ("Q3 is a hard one", "?Q3"),
            ("Q12 needs more thought", "?Q12"),
            ("Q9: A", "?Q9"),
            ("Q12: B", "?Q12"),
            ("Q3", "?Q3"),
            ("1. B\n2. A\n3. A", "?1 ?2 ?3"),
            ("Q3: B because\n\n4. it is cheap", "Q3=Net|because ?4"),
            ("MESSAGE", ""),
            ("Q3: B\nSorry, I meant A", "?Q3"),
            ("Q3: B\n*A", "?Q3"),
            ("Q3: B, sorry, A", "?Q3"),
            ("Q3: B 👎", "?Q3"),
            ("Q3: B\nQ4: A\n\nEDIT: scratch that", "?Q3 ?Q4"),
            ("Q3: B\nQ4: A\n\nPlease ignore my answer to Q3.", "Q4=North| ?Q3 ?Q3"),
            ("Q3: A: too dear, B: ok", "?Q3"),
            ("Q3:\nA) greedy\nB) this one", "?Q3"),
            ("Q4: A\nB", "?Q4"),
            ("Q3: gross or net", "?Q3"),
            ("Q3: let me check with Finance\nQ4: hmm\nQ12: that's one for Priya", "?Q3 ?Q4 ?Q12"),
            ("I am away.\n3. For invoices, write to billing\n4. For the rest, call", "?3 ?4"),
            ("Q4 2025 planning is in the wiki", "?Q4"),
            ("B for Q3", "?Q3"),
            ("Q12. Who owns the report?\nthe sales lead", "?Q12"),
            ("See below.\n\n---------- Forwarded message ---------\nQ3: A", "?Q3"),
            ("QUOTED\nB", ""),
        ],
    );
}
