//! A request is taken in whichever shape plainly means one thing.

use clarify_core::{Asker, Question, Request};
use serde_json::{Value, json};

fn first(request: Value) -> Question {
    let file = Request::of(request).unwrap().file(Asker::new("1".into(), "/".into(), "A".into()));
    file.unwrap().document.questions().next().unwrap().clone()
}

#[test]
fn other_tools_names_and_values_sent_as_text_give_the_same_question() {
    let choices = json!([{ "text": "Paper", "description": "Cheap" }, "Silk"]);
    let plain =
        json!({ "text": "Which sail?", "title": "Sail", "multiple": true, "choices": choices });
    let wanted = first(json!({ "questions": [plain] }));
    let with = |name: &str, value: Value| {
        let mut asked = plain.clone();
        asked[name] = value;
        json!({ "questions": [asked] })
    };
    let labels = json!([{ "label": "Paper", "description": "Cheap", "key": "0" }, { "label": "B", "text": "Silk" }]);
    for request in [
        json!([{ "question": "Which sail?", "header": "Sail", "multiSelect": true, "options": labels }]),
        json!({ "questions": json!([plain]).to_string(), "urgent": true }),
        json!({ "questions": plain }),
        plain.clone(),
        with("multiple", "True".into()),
        with("choices", choices.to_string().into()),
        with("choices", json!([{ "label": "Paper", "text": "Cheap" }, { "name": "Silk" }])),
        with("recommendation", Value::Null),
        with("answer", "Paper".into()),
        with("answer_text", "Paper".into()),
    ] {
        assert_eq!(first(request.clone()), wanted, "{request}");
    }
}

#[test]
fn a_recommendation_picks_a_choice_only_where_it_starts_with_that_one() {
    for (words, picked) in [
        ("Red — it is warm", Some("A")),
        ("red, since it is warm", Some("A")),
        ("I recommend **Red wine** because it keeps", Some("B")),
        ("B", Some("B")),
        ("Option C: blue", Some("C")),
        ("B) Red wine (it keeps)", Some("B")),
        ("Reddish", None),
        ("Anything but Red", None),
        ("Red or Blue", None),
        ("A cheap one", None),
    ] {
        let asked = first(
            json!({ "text": "?", "choices": ["Red", "Red wine", "Blue"], "recommendation": words }),
        );
        assert_eq!(asked.recommendation.unwrap().choice.as_deref(), picked, "{words}");
    }
}
