//! All that Clarify needs of the host's tables.

use rusqlite::Connection;
use serde_json::{from_value, json};
use tauri_plugin_clarify::skill_builder::records::{Records, Skill, SkillEntry, StoreResult};

use crate::database::*;

fn read(connection: &Connection, id: &str) -> StoreResult<Skill> {
    Ok(from_value(json!({
        "clarifications": read_clarifications(connection, id)?,
        "refinements": read_refinements(connection, id)?,
        "decisions": read_decisions(connection, id)?,
    }))?)
}

impl Records for Db {
    fn skill_ids(&self) -> StoreResult<Vec<String>> {
        Ok(skills(&self.lock())?.iter().map(|(id, _)| id.to_string()).collect())
    }

    fn find(&self, key: &str) -> StoreResult<Option<SkillEntry>> {
        let found = find_skill(&self.lock(), key)?;
        Ok(found.map(|(id, name)| SkillEntry { id: id.to_string(), name }))
    }

    fn load(&self, id: &str) -> StoreResult<Skill> {
        read(&self.lock(), id)
    }

    fn swap(&self, id: &str, old: &Skill, new: &Skill) -> StoreResult<bool> {
        let mut connection = self.lock();
        let transaction = connection.transaction()?;
        if read(&transaction, id)? != *old {
            return Ok(false);
        }
        if new.clarifications != old.clarifications {
            upsert_clarifications(&transaction, &from_value(json!(new.clarifications))?)?;
        }
        if new.refinements != old.refinements {
            upsert_refinements(&transaction, &from_value(json!(new.refinements))?)?;
        }
        if new.decisions != old.decisions {
            upsert_decisions(&transaction, &from_value(json!(new.decisions))?)?;
        }
        transaction.commit()?;
        Ok(true)
    }
}
