//! The jobs whose reply is prose, and changes nothing.

use serde_json::json;

use super::Brief;
use super::prompt::{context_or_none, described, fenced, fill, listing};
use super::reply::unfit;
use crate::model::{Document, Question};
use crate::{Result, limits};

/// `own` is what the person wants to know about it.
pub fn explanation_brief(
    document: &Document,
    question: &Question,
    own: Option<&str>,
    user_context: Option<&str>,
) -> Result<Brief> {
    let own = own.map(str::trim).filter(|own| !own.is_empty());
    own.into_iter().try_for_each(limits::check_answer)?;
    let mut asked = described(question);
    let parent = document.questions().find(|q| q.refinements.iter().any(|r| r.key == question.key));
    asked["follows"] = parent.map(described).into();
    asked["recommendation"] = question.recommendation_in_words().into();
    asked["context"] = json!([&document.title, &question.context, &question.remarks]);
    let (asked, own) = (listing([asked].into_iter()), own.map_or_else(|| "None.".into(), fenced));
    let values =
        [("own", &*own), ("user_context", &context_or_none(user_context)), ("question", &asked)];
    Ok(Brief::of_job("explain", fill(include_str!("explanation.md"), &values)))
}

/// Shows that an agent starts and replies. It holds nothing of any project.
pub fn test_brief() -> Brief {
    Brief::of_job("test", "Reply with the word “ready”, and nothing else.\n".into())
}

pub fn read_explanation(reply: &str) -> Result<String> {
    Some(crate::text::tidy(reply))
        .filter(|text| !text.is_empty())
        .ok_or_else(|| unfit("it is empty"))
}
