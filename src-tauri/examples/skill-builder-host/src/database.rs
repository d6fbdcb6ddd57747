//! The host's own tables, and all that Clarify needs of them: `Records`, at the end.

use std::path::Path;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use rusqlite::{Connection, Result, TransactionBehavior, params};
use tauri_plugin_clarify::skill_builder::records::*;

/// Each row belongs to a `skill`, and within that to an `owner`: a record, or one of its questions.
trait Row: Sized {
    fn select(connection: &Connection, skill: &str, owner: &str) -> Result<Vec<Self>>;
    fn insert(&self, connection: &Connection, skill: &str, owner: &str) -> Result<()>;
}

macro_rules! tables {
    ($($table:literal of $row:ty: $($column:ident)+;)+) => {
        const SCHEMA: &str = concat!($("CREATE TABLE IF NOT EXISTS ", $table, "(skill, owner", $(", ", stringify!($column),)+ ");"),+);
        const TABLES: &[&str] = &[$($table),+];
        $(impl Row for $row {
            #[allow(clippy::needless_update, reason = "only some rows have others under them")]
            fn select(connection: &Connection, skill: &str, owner: &str) -> Result<Vec<Self>> {
                let mut query = connection.prepare_cached(concat!("SELECT * FROM ", $table, " WHERE skill = ? AND owner = ? ORDER BY rowid"))?;
                query.query_map([skill, owner], |row| Ok(Self { $($column: row.get(stringify!($column))?,)+ ..Self::default() }))?.collect()
            }

            fn insert(&self, connection: &Connection, skill: &str, owner: &str) -> Result<()> {
                let query = concat!("INSERT INTO ", $table, " VALUES (:skill, :owner", $(", :", stringify!($column),)+ ")");
                connection.prepare_cached(query)?.execute(params![skill, owner, $(self.$column),+]).map(drop)
            }
        })+
    };
}

tables! {
    "question_sets" of Questions: skill_id version title question_count section_count
        refinement_count must_answer_count scope_recommendation scope_reason scope_next_action
        error_code error_message warning_code warning_message eval_verdict eval_reasoning
        created_at updated_at;
    "sections" of SectionRow: section_id ordinal title description;
    "questions" of QuestionRow: question_id section_id parent_question_id ordinal title text
        must_answer answer_choice answer_text recommendation answer_verdict
        answer_verdict_reason;
    "choices" of ChoiceRow: choice_id ordinal text is_other;
    "notes" of NoteRow: ordinal note_type title body;
    "decision_sets" of Decisions: skill_id version round decision_count conflicts_resolved
        contradictory_inputs_state scope_recommendation created_at updated_at;
    "decisions" of DecisionRow: decision_id ordinal title original_question decision implication
        status;
}

fn read_questions(connection: &Connection, id: &str, owner: &str) -> Result<Option<Questions>> {
    let Some(mut record) = Questions::select(connection, id, owner)?.pop() else { return Ok(None) };
    record.sections = Row::select(connection, id, owner)?;
    record.questions = Row::select(connection, id, owner)?;
    record.notes = Row::select(connection, id, owner)?;
    for question in &mut record.questions {
        question.choices = Row::select(connection, id, &question.question_id)?;
    }
    Ok(Some(record))
}

fn read(connection: &Connection, id: &str) -> Result<Skill> {
    let items = Row::select(connection, id, "decisions")?;
    Ok(Skill {
        clarifications: read_questions(connection, id, "clarifications")?,
        refinements: read_questions(connection, id, "refinements")?,
        decisions: Decisions::select(connection, id, "decisions")?
            .pop()
            .map(|record| Decisions { items, ..record }),
    })
}

fn write(connection: &Connection, id: &str, skill: &Skill) -> Result<()> {
    for table in TABLES {
        connection.execute(&format!("DELETE FROM {table} WHERE skill = ?"), [id])?;
    }
    for (owner, record) in
        [("clarifications", &skill.clarifications), ("refinements", &skill.refinements)]
    {
        let Some(record) = record else { continue };
        record.insert(connection, id, owner)?;
        record.sections.iter().try_for_each(|row| row.insert(connection, id, owner))?;
        record.notes.iter().try_for_each(|row| row.insert(connection, id, owner))?;
        for question in &record.questions {
            question.insert(connection, id, owner)?;
            question
                .choices
                .iter()
                .try_for_each(|row| row.insert(connection, id, &question.question_id))?;
        }
    }
    let Some(record) = &skill.decisions else { return Ok(()) };
    record.insert(connection, id, "decisions")?;
    record.items.iter().try_for_each(|row| row.insert(connection, id, "decisions"))
}

#[derive(Clone)]
pub struct Database(Arc<Mutex<Connection>>);

impl Database {
    pub fn open(path: &Path) -> Result<Self> {
        let connection = Connection::open(path)?;
        connection.execute_batch(SCHEMA)?;
        connection.execute_batch(
            "CREATE TABLE IF NOT EXISTS skills (id INTEGER PRIMARY KEY AUTOINCREMENT, name);
             INSERT OR IGNORE INTO skills VALUES (1, 'Travel expenses'), (2, 'Contractor expenses');",
        )?;
        Ok(Self(Arc::new(Mutex::new(connection))))
    }

    fn connection(&self) -> MutexGuard<'_, Connection> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn skills(&self) -> Result<Vec<(i64, String)>> {
        self.connection()
            .prepare("SELECT id, name FROM skills")?
            .query_map([], |row| row.try_into())?
            .collect()
    }
}

impl Records for Database {
    fn skill_ids(&self) -> StoreResult<Vec<String>> {
        Ok(self.skills()?.iter().map(|(id, _)| id.to_string()).collect())
    }

    fn load(&self, skill_id: &str) -> StoreResult<Skill> {
        Ok(read(&*self.connection().transaction()?, skill_id)?)
    }

    fn swap(&self, skill_id: &str, old: &Skill, new: &Skill) -> StoreResult<bool> {
        let mut connection = self.connection();
        let transaction = connection.transaction_with_behavior(TransactionBehavior::Immediate)?;
        let is_current = read(&transaction, skill_id)? == *old;
        if is_current {
            write(&transaction, skill_id, new)?;
            transaction.commit()?;
        }
        Ok(is_current)
    }
}
