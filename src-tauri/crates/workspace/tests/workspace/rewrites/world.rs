//! The files, the agent's drafts and the people that the steps act on.

use super::*;

impl World {
    pub(super) fn new(name: &'static str) -> Self {
        let draft = |topic| Draft {
            topic,
            wording: 0,
            choices: ["few", "many", "all"].map(|size| format!("{size} {topic}")).into(),
        };
        let mut world = Self {
            sandbox: Sandbox::new(),
            memory: Arc::default(),
            effects: BTreeMap::new(),
            name,
            moves: 0,
            drafts: TOPICS.map(draft).into(),
            gap: " ",
            agents_copy: Vec::new(),
            acknowledged: BTreeMap::new(),
            just_undone: None,
            person: String::new(),
            authors: BTreeMap::new(),
            sent: BTreeMap::new(),
            elsewhere: BTreeMap::new(),
        };
        world.become_person("Dana".into());
        world.agents_copy = world.blank_file().into_bytes();
        world.write(&world.agents_copy);
        world
    }

    pub(super) fn path(&self) -> PathBuf {
        PathBuf::from(format!("/project-{}", self.moves)).join(self.name)
    }

    pub(super) fn bytes(&self) -> Vec<u8> {
        self.memory.read(&self.path()).unwrap()
    }

    pub(super) fn write(&self, bytes: &[u8]) {
        self.memory.write(self.path(), bytes);
    }

    pub(super) fn count(&mut self, effect: &'static str) {
        *self.effects.entry(effect).or_default() += 1;
    }

    pub(super) fn project_of(&self, path: &Path) -> Project {
        crate::workspace(&self.sandbox)
            .with_documents(self.memory.clone())
            .project_of(path)
            .unwrap()
            .0
    }

    pub(super) fn project(&self) -> Project {
        self.project_of(&self.path())
    }

    pub(super) fn losses(&self) -> usize {
        self.project().view().files.questions[0].recovery.losses().count()
    }

    pub(super) fn file(&self) -> Option<ParsedFile> {
        ParsedFile::read(self.bytes()).ok()
    }

    pub(super) fn blank_file(&self) -> String {
        let numbered = self.drafts.iter().zip(1..).map(|(draft, n)| {
            let text = format!("How *many*{}{} in draft {}?", self.gap, draft.topic, draft.wording);
            let listed = |mark: &str| draft.choices.iter().zip('A'..).map(|(c, letter)| format!("{}{c}\n", mark.replace('A', &letter.to_string()))).collect::<String>();
            match FORMATS.iter().position(|format| *format == self.name) {
                Some(0) => format!("### Q{n}: Count\n{text}\n\n{}\n**Recommendation:** B\n\n**Answer:**\n\n", listed("A. ")),
                Some(1) => json!({ "id": format!("Q{n}"), "title": "Count", "text": text, "choices": draft.choices, "recommendation": "B" }).to_string(),
                Some(2) => format!("## Question {n}\n{text}\n\n{}\n**Recommendation:** B\n\n[Answer]:\n\n", listed("A) ")),
                _ => format!("{n}. [HELPFUL] {}\n{}   **Recommendation:** B\n", text.replace('\n', "\n   "), listed("   A. ")),
            }
        });
        let parts: Vec<String> = numbered.collect();
        match FORMATS.iter().position(|format| *format == self.name) {
            Some(1) => format!(r#"{{"sections": [{{"questions": [{}]}}]}}"#, parts.join(",\n")),
            Some(3) => {
                format!("# MISSION\nstatus: clarifying\n## NEED_CLARIFICATION\n{}", parts.concat())
            }
            _ => parts.concat(),
        }
    }

    /// Writes the agent's questions anew. With `keeps_answers`, it copies those that it recognises.
    pub(super) fn rewrite(&self, keeps_answers: bool) {
        let (old, new) =
            (self.file().filter(|_| keeps_answers), ParsedFile::read(self.blank_file()).unwrap());
        let old: BTreeMap<_, _> = old
            .iter()
            .flat_map(|old| old.document.questions())
            .map(|q| (content(&q.asked()), q.reply()))
            .collect();
        let copied = new.document.questions().filter_map(|q| {
            Some((
                q.key.as_str(),
                Some(q.answer_for(old.get(&content(&q.asked()))?.as_ref()?, AnswerSource::File)),
            ))
        });
        self.write(new.with_answers(&copied.collect::<Vec<_>>()).unwrap().bytes());
    }

    /// Takes what the file now says about these questions as acknowledged.
    pub(super) fn acknowledge(&mut self, keys: Vec<String>, by: Option<String>) {
        for key in keys {
            let question = self.file().unwrap().document.question(&key).unwrap().clone();
            let given = (content(&question.asked()), words(&question.reply()));
            self.authors.entry(given).or_default().extend(by.clone());
            self.acknowledged.insert(content(&question.asked()), question.reply());
        }
    }

    pub(super) fn become_person(&mut self, name: String) {
        self.sandbox.write(
            self.sandbox.data_dir().join("settings.json"),
            json!({ "name": name }).to_string(),
        );
        self.person = crate::workspace(&self.sandbox).settings().unwrap().name;
    }

    pub(super) fn answers_in_file(&self) -> BTreeMap<String, Option<String>> {
        let file = self.file();
        let questions = file.iter().flat_map(|file| file.document.questions());
        questions.map(|question| (content(&question.asked()), words(&question.reply()))).collect()
    }

    /// Commits the file, and checks the other branch out. The first time, that is made from this one.
    pub(super) fn switch_branch(&mut self) {
        let in_file = self.answers_in_file();
        self.acknowledged.retain(|question, reply| in_file.get(question) == Some(&words(reply)));
        let memory = Arc::clone(&self.memory);
        let [own, other] = &mut *memory.branches.lock().unwrap();
        own.push(self.bytes());
        if other.is_empty() {
            (*other, self.elsewhere) = (own.clone(), self.acknowledged.clone());
        }
        // A later word that no commit holds, or that both once did, counts on either branch.
        self.elsewhere.retain(|question, there| {
            let here = self.acknowledged.get(question);
            here.is_some_and(|here| {
                here == there || here.iter().any(|reply| !reply.text.is_empty())
            })
        });
        std::mem::swap(own, other);
        std::mem::swap(&mut self.acknowledged, &mut self.elsewhere);
        self.write(own.last().unwrap());
        self.just_undone = None;
    }
}
