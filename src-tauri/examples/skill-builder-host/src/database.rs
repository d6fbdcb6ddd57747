//! The host's own tables and types, in skill-builder's shape. Nothing here knows of Clarify.

use std::path::Path;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use rusqlite::{Connection, OptionalExtension, Result, params};
use serde::{Deserialize, Serialize};

/// One connection, behind one mutex.
#[derive(Clone)]
pub struct Db(pub Arc<Mutex<Connection>>);

trait Row: Sized {
    const COLUMNS: &str;
    fn select(connection: &Connection, table: &str, skill: &str) -> Result<Vec<Self>>;
    fn insert(&self, connection: &Connection, table: &str, skill: &str) -> Result<()>;
}

/// A type with a column for each field, and after `+` the fields that come from elsewhere.
macro_rules! rows {
    ($($row:ident { $($column:ident: $kind:ty),+ $(; + $($(#[$more:meta])? $field:ident: $other:ty),+)? })+) => {$(
        #[derive(Clone, Serialize, Deserialize)]
        pub struct $row { $(pub $column: $kind,)+ $($($(#[$more])? pub $field: $other,)+)? }

        impl Row for $row {
            const COLUMNS: &str = concat!("skill_id INTEGER", $(", ", stringify!($column)),+);

            fn select(connection: &Connection, table: &str, skill: &str) -> Result<Vec<Self>> {
                let mut query = connection.prepare_cached(&format!("SELECT * FROM {table} WHERE skill_id = ? ORDER BY rowid"))?;
                query.query_map([skill], |row| Ok(Self { $($column: row.get(stringify!($column))?,)+ $($($field: Default::default(),)+)? }))?.collect()
            }

            fn insert(&self, connection: &Connection, table: &str, skill: &str) -> Result<()> {
                let values = concat!(":skill", $(", :", stringify!($column)),+);
                connection.execute(&format!("INSERT INTO {table} VALUES ({values})"), params![skill, $(self.$column),+]).map(drop)
            }
        }
    )+};
}

type Text = Option<String>;
type Number = Option<i64>;

rows! {
    Questions {
        version: String, title: String, question_count: i64, section_count: i64, refinement_count: i64,
        must_answer_count: i64, scope_recommendation: Option<bool>, scope_reason: Text, scope_next_action: Text,
        error_code: Text, error_message: Text, warning_code: Text, warning_message: Text, eval_verdict: Text,
        eval_reasoning: Text, eval_at: Number, eval_answered_count: Number, created_at: i64, updated_at: i64;
        + skill_id: String, sections: Vec<Section>, questions: Vec<Question>, notes: Vec<Note>
    }
    Section { section_id: i64, ordinal: i64, title: String, description: Text }
    Question {
        question_id: String, section_id: i64, parent_question_id: Text, ordinal: i64, title: String, text: String,
        must_answer: bool, answer_choice: Text, answer_text: Text, recommendation: Text, answer_verdict: Text,
        answer_verdict_reason: Text;
        + choices: Vec<Choice>, #[serde(default)] refinements: Vec<Question>
    }
    Choice { question_id: Text, choice_id: String, ordinal: i64, text: String, is_other: bool }
    Note { note_id: Number, ordinal: i64, note_type: String, title: String, body: String }
    Decisions {
        version: String, round: i64, decision_count: i64, conflicts_resolved: i64, contradictory_inputs_state: Text,
        scope_recommendation: Option<bool>, created_at: i64, updated_at: i64;
        + skill_id: String, items: Vec<Decision>
    }
    Decision {
        decision_id: String, ordinal: i64, title: String, original_question: String, decision: String,
        implication: String, status: String
    }
}

/// `kind` is `clarification`, `refinement` or `decision`.
fn tables_of(kind: &str) -> Vec<(String, &'static str)> {
    let tables: &[_] = match kind {
        "decision" => &[("s", Decisions::COLUMNS), ("_items", Decision::COLUMNS)],
        _ => &[
            ("s", Questions::COLUMNS),
            ("_sections", Section::COLUMNS),
            ("_questions", Question::COLUMNS),
            ("_choices", Choice::COLUMNS),
            ("_notes", Note::COLUMNS),
        ],
    };
    tables.iter().map(|&(end, columns)| (format!("{kind}{end}"), columns)).collect()
}

/// In the order of the steps that write them.
pub const KINDS: [&str; 3] = ["clarification", "refinement", "decision"];

impl Db {
    pub fn open(path: &Path) -> Result<Self> {
        let connection = Connection::open(path)?;
        for (table, columns) in KINDS.into_iter().flat_map(tables_of) {
            connection.execute(&format!("CREATE TABLE IF NOT EXISTS {table} ({columns})"), [])?;
        }
        connection.execute_batch(
            "CREATE TABLE IF NOT EXISTS skills (id INTEGER PRIMARY KEY AUTOINCREMENT, name);
             INSERT OR IGNORE INTO skills VALUES (1, 'Travel expenses'), (2, 'Contractor expenses');",
        )?;
        Ok(Self(Arc::new(Mutex::new(connection))))
    }

    pub fn lock(&self) -> MutexGuard<'_, Connection> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

pub fn skills(connection: &Connection) -> Result<Vec<(i64, String)>> {
    connection
        .prepare("SELECT id, name FROM skills")?
        .query_map([], |row| row.try_into())?
        .collect()
}

/// By its id, or by its key in the library.
pub fn find_skill(connection: &Connection, key: &str) -> Result<Option<(i64, String)>> {
    let query = "SELECT id, name FROM skills WHERE id = ?1 OR 'skill-builder:own:' || name = ?1";
    connection.query_row(query, [key], |row| row.try_into()).optional()
}

pub fn delete(connection: &Connection, kind: &str, skill: &str) -> Result<()> {
    let empty = |(table, _)| {
        connection.execute(&format!("DELETE FROM {table} WHERE skill_id = ?"), [skill]).map(drop)
    };
    tables_of(kind).into_iter().try_for_each(empty)
}

fn head<R: Row>(connection: &Connection, table: &str, key: &str) -> Result<Option<(String, R)>> {
    let Some(id) = find_skill(connection, key)?.map(|(id, _)| id.to_string()) else {
        return Ok(None);
    };
    Ok(R::select(connection, table, &id)?.pop().map(|record| (id, record)))
}

fn under(parent: Option<&String>, all: &[Question], choices: &[Choice]) -> Vec<Question> {
    let whole = |row: &Question| {
        let id = Some(&row.question_id);
        let own = choices.iter().filter(|choice| choice.question_id.as_ref() == id).cloned();
        Question { choices: own.collect(), refinements: under(id, all, choices), ..row.clone() }
    };
    all.iter().filter(|row| row.parent_question_id.as_ref() == parent).map(whole).collect()
}

fn read_questions(connection: &Connection, kind: &str, key: &str) -> Result<Option<Questions>> {
    let Some((id, record)) = head(connection, &format!("{kind}s"), key)? else { return Ok(None) };
    let all = Row::select(connection, &format!("{kind}_questions"), &id)?;
    let choices = Row::select(connection, &format!("{kind}_choices"), &id)?;
    Ok(Some(Questions {
        sections: Row::select(connection, &format!("{kind}_sections"), &id)?,
        questions: under(None, &all, &choices),
        notes: Row::select(connection, &format!("{kind}_notes"), &id)?,
        skill_id: id,
        ..record
    }))
}

fn upsert_questions(connection: &Connection, kind: &str, record: &Questions) -> Result<()> {
    let (id, table) = (&record.skill_id, |end: &str| format!("{kind}{end}"));
    delete(connection, kind, id)?;
    record.insert(connection, &table("s"), id)?;
    record.sections.iter().try_for_each(|row| row.insert(connection, &table("_sections"), id))?;
    record.notes.iter().try_for_each(|row| row.insert(connection, &table("_notes"), id))?;
    let mut rows: Vec<_> = record.questions.iter().rev().collect();
    while let Some(row) = rows.pop() {
        row.insert(connection, &table("_questions"), id)?;
        for choice in &row.choices {
            let choice = Choice { question_id: Some(row.question_id.clone()), ..choice.clone() };
            choice.insert(connection, &table("_choices"), id)?;
        }
        rows.extend(row.refinements.iter().rev());
    }
    Ok(())
}

pub fn read_clarifications(connection: &Connection, key: &str) -> Result<Option<Questions>> {
    read_questions(connection, "clarification", key)
}

pub fn read_refinements(connection: &Connection, key: &str) -> Result<Option<Questions>> {
    read_questions(connection, "refinement", key)
}

pub fn read_decisions(connection: &Connection, key: &str) -> Result<Option<Decisions>> {
    let Some((id, record)) = head(connection, "decisions", key)? else { return Ok(None) };
    Ok(Some(Decisions {
        items: Row::select(connection, "decision_items", &id)?,
        skill_id: id,
        ..record
    }))
}

pub fn upsert_clarifications(connection: &Connection, record: &Questions) -> Result<()> {
    upsert_questions(connection, "clarification", record)
}

pub fn upsert_refinements(connection: &Connection, record: &Questions) -> Result<()> {
    upsert_questions(connection, "refinement", record)
}

pub fn upsert_decisions(connection: &Connection, record: &Decisions) -> Result<()> {
    delete(connection, "decision", &record.skill_id)?;
    record.insert(connection, "decisions", &record.skill_id)?;
    record
        .items
        .iter()
        .try_for_each(|row| row.insert(connection, "decision_items", &record.skill_id))
}
