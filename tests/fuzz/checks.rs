//! What must hold for any input. The fuzz targets and the seeded property tests share it.

use clarify_core::autofill::{AutofillOptions, autofill};
use clarify_core::colleagues::{Handing, Receiving};
use clarify_core::journal::{Act, Author, Deed, Ledger, Record};
use clarify_core::plan::{PathKind, PlanReview};
use clarify_core::refine::Proposals;
use clarify_core::{Answer, Error, Evaluation, ExportFormat, ParsedFile, Settlement, Syntax};

fn perform(ledger: &mut Ledger, id: &str, deeds: impl IntoIterator<Item = Deed>) {
    let author = Author { id: id.into(), by: Some("Sam".into()), ..Author::default() };
    ledger.apply(Record::Said(ledger.operation(author, Act::Change, deeds).0), "");
}

/// A reply never replaces an answer, and taking it in twice changes nothing.
pub fn receive(text: &str) {
    const ASKED: &str = "### Q1: Sail\nWhich sail?\n\nA. Paper\nB. Nylon\n\n**Answer:** A\n\n\
        ### Q2: Tail\nWhich tails? (select all that apply)\n\nA. Short\nB. Long\n\n**Answer:**\n\n### Q3: Name\n\n**Answer:**\n";
    let (file, mut ledger) = (ParsedFile::read(ASKED).unwrap(), Ledger::default());
    let handing =
        Handing::new(&file.document, &["Q1", "Q2", "Q3"].map(Into::into), "Sam", "").unwrap();
    perform(&mut ledger, "sent", handing.deeds());
    let reply = Receiving { text: text.replace("CODE", handing.code()), ..Receiving::default() };
    let Ok((_, edits, deeds)) = reply.plan(&file.document, &ledger) else { return };
    let (edited, changes) = file.with_edits(&edits).unwrap();
    assert!(changes.iter().all(|change| change.previous.is_none() && change.answer.is_some()));
    assert_eq!(edited.document.questions().count(), 3);
    perform(&mut ledger, "received", changes.into_iter().map(Deed::Change).chain(deeds));
    let (_, edits, deeds) = reply.plan(&edited.document, &ledger).unwrap();
    assert!(edits.is_empty() && deeds.is_empty());
}

/// Nothing that reads a file may panic, and reading keeps the bytes.
pub fn read_everything(bytes: &[u8]) {
    let _ = clarify_core::lint(bytes.to_vec(), None);
    let text = String::from_utf8_lossy(bytes);
    let _ = Evaluation::read(&text, String::new());
    if let Ok(request) = clarify_core::Request::read(bytes.to_vec()) {
        request.file(clarify_core::Asker::new("a".into(), String::new(), String::new())).unwrap();
    }
    let _ = PlanReview::of(&text, |_| PathKind::Missing);
    let Ok(file) = ParsedFile::read(bytes) else { return };
    assert_eq!(file.bytes(), bytes);

    let document = &file.document;
    let mut ledger = Ledger::default();
    ledger.findings(document, "").into_iter().for_each(|record| ledger.apply(record, ""));
    assert_eq!(ledger.recovery(document).losses().count(), 0);
    let _ = file.with_edits(&autofill(document, AutofillOptions::default()).0);
    let _ = file.converted(if document.syntax == Syntax::Json {
        Syntax::Markdown
    } else {
        Syntax::Json
    });
    let _ = Proposals::read(&text, document).map(|proposals| file.with_refinements(&proposals));
    let _ = file.with_scope_kept();
    if !document.decisions.is_empty() {
        let _ = file.with_settled(
            0,
            &Settlement { decision: Some("New".into()), implication: Some("Too".into()) },
        );
        clarify_core::export_decisions("", document, ExportFormat::Markdown);
    }
}

/// Answers a question, picked by number, with the choices whose bits are set. Unless that is
/// refused, it reads back the same, and nothing outside that question differs.
pub fn write_answer(file: &ParsedFile, question: u8, choices: u8, text: &str) -> Result<(), Error> {
    let questions: Vec<_> = file.document.questions().collect();
    let Some(&target) = questions.get(usize::from(question) % questions.len().max(1)) else {
        return Ok(());
    };
    let picked = target
        .choices
        .iter()
        .zip(0..8)
        .filter(|(_, bit)| choices >> bit & 1 == 1)
        .take(if target.multiple { 8 } else { 1 });
    let text = text.trim().replace("\r\n", "\n").replace('\r', "\n");
    let answer = Answer {
        choices: picked.map(|(choice, _)| choice.id.clone()).collect(),
        text,
        ..Answer::default()
    };
    let wanted = Some(target.reply_for(&answer))
        .filter(|_| !answer.choices.is_empty() || !answer.text.is_empty());

    let edited = ParsedFile::read(file.with_answers(&[(&target.key, Some(answer))])?.bytes())
        .expect("what was written can be read");
    assert_eq!(edited.document.questions().count(), questions.len());
    for (old, new) in questions.iter().zip(edited.document.questions()) {
        assert_eq!(
            (&new.key, new.reply()),
            (&old.key, if old.key == target.key { wanted.clone() } else { old.reply() })
        );
    }

    let lines = |file: &ParsedFile| -> Vec<String> {
        file.text().replace("\r\n", "\r\0").split_inclusive(['\n', '\r']).map(Into::into).collect()
    };
    let (old, new) = (lines(file), lines(&edited));
    let start = target.line as usize - 1;
    // An answer may stand below later questions, where a file gathers them at its end.
    let changed = old.iter().zip(&new).take_while(|(old, new)| old == new).count();
    let next = questions
        .iter()
        .map(|question| question.line as usize)
        .filter(|&line| line > changed + 1)
        .min();
    if file.document.syntax == Syntax::Markdown {
        assert!(
            new.starts_with(&old[..start])
                && new.ends_with(&old[next.unwrap_or(old.len()).min(old.len())..])
        );
    } else {
        let others =
            |file: &ParsedFile| serde_json::from_str(file.text()).ok().map(without_answers);
        assert_eq!(others(&edited), others(file));
    }
    Ok(())
}

fn without_answers(value: serde_json::Value) -> serde_json::Value {
    use serde_json::Value::{Array, Object};
    match value {
        Array(items) => items.into_iter().map(without_answers).collect(),
        Object(members) => members
            .into_iter()
            .filter(|(key, _)| !key.to_lowercase().starts_with("answer_"))
            .map(|(key, value)| (key, without_answers(value)))
            .collect(),
        scalar => scalar,
    }
}

/// As a file in `.clarify/`. Its JSON is also signed anew, since anyone can sign anything.
pub fn read_receipt(bytes: &[u8]) {
    use clarify_core::receipts::{
        Body, Letter, People, Person, Post, Receipt, SecretKey, Signers, with_receipts,
    };
    use clarify_core::{Sides, Surroundings, reconcile};

    assert!(Receipt::read("any.receipt", bytes.into(), "").is_err());
    let key = SecretKey::from_seed(&[7; 32]).unwrap();
    let person = Person::new(&String::from_utf8_lossy(bytes), key.public());
    if let Ok(Ok(longer)) =
        People::read(bytes.into()).map(|people| People::read(people.with(&person).into()))
    {
        assert!(longer.all().iter().any(|listed| listed.key == person.key));
    }
    assert_eq!(
        People::read(People::default().with(&person).into()).unwrap().all(),
        std::slice::from_ref(&person)
    );

    let start = bytes.iter().position(|byte| *byte == b'{').unwrap_or_default();
    let Ok(body) = serde_json::from_slice::<Body>(&bytes[start..]) else { return };
    let (project, path) = (body.project.clone(), body.paths().last().cloned().unwrap_or_default());
    let (name, text) = body.sign(&key).unwrap();
    let Ok(receipt) = Receipt::read(&name, text.into(), &project) else { return };
    assert!(
        receipt
            .body
            .paths()
            .all(|path| !path.starts_with('/') && !path.split('/').any(|part| part == ".."))
    );
    let letters = [Letter { receipt: receipt.into(), is_gone: false }];
    let signers = Signers { people: vec![person], ..Signers::default() };
    let file = ParsedFile::read(
        "### Q1: Sail\nWhich sail?\n\nA. Paper\nB. Nylon\nC. Silk\n\n**Answer:** C\n",
    );
    let post =
        Post::of(&path, &[], &letters, &signers, file.as_ref().ok().map(|file| &file.document));
    with_receipts(Vec::new(), &post, &letters, &signers);
    let around =
        Surroundings { post: Some(post), sides: Sides::of(bytes, None), ..Surroundings::default() };
    reconcile(file, around, Default::default());
}
