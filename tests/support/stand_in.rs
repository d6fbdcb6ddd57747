//! Plays an agent, by fixed rules. An answer that says "depends" is vague until it has a follow-up.
//! One that says "unlike Q2" contradicts that one. One that says "skip this" gets no decision.
//!
//! Its arguments are what it does first, in order: see `misbehave`.

use std::fs::{self, File};
use std::io::Write;
use std::path::Path;
use std::process::{Command, Stdio, exit};
use std::time::Duration;

use serde_json::{Value, json};

fn main() {
    let (job, prompt) = (
        std::env::var("CLARIFY_BRIEF").unwrap_or_default(),
        std::io::read_to_string(std::io::stdin()).unwrap(),
    );
    misbehave(&job, &prompt, &mut std::env::args().skip(1));
    let between = |start: &str, end: &str| {
        prompt.split_once(start).map_or("", |(_, rest)| rest.split(end).next().unwrap())
    };
    let lines = between("## The questions", "\0").lines().filter(|line| line.starts_with("{\""));
    let questions: Vec<Value> = lines.filter_map(|line| serde_json::from_str(line).ok()).collect();
    let reply = match job.as_str() {
        "test" => return println!("ready"),
        "explain" => {
            let own =
                between("## Their own question", "## User").lines().find(|line| line.contains('?'));
            return println!(
                "It asks which **you** would pick.{}",
                own.map(|own| format!(" You asked: {own}")).unwrap_or_default()
            );
        }
        "evaluation" => json!({ "per_question": questions.iter().map(verdict).collect::<Value>() }),
        "decisions" => {
            let decided = questions.iter().filter(|question| {
                question["answer"].as_str().is_some_and(|answer| !answer.contains("skip this"))
            });
            json!({ "version": "1", "metadata": { "round": 1 }, "decisions": decided.zip(1..).map(decision).collect::<Value>() })
        }
        _ => {
            let unclear = between("## Answers to follow up", "## Clear answers").lines();
            unclear
                .filter_map(|line| Some(follow_up(line.strip_prefix("- Q")?.split_once(' ')?.0)))
                .collect()
        }
    };
    println!("Here you are:\n```json\n{reply}\n```");
}

fn verdict(question: &Value) -> Value {
    let id = &question["id"];
    let Some(answer) = question["answer"].as_str() else {
        return json!({ "question_id": id, "verdict": "not_answered" });
    };
    match answer.split_once("unlike Q") {
        Some((_, rest)) => {
            let other = format!("Q{}", rest.split(|c: char| !c.is_ascii_digit()).next().unwrap());
            json!({ "question_id": id, "verdict": "contradictory", "contradicts": other, "reason": "They cannot both hold." })
        }
        None if answer.contains("epends") && question.get("follow_ups").is_none() => {
            json!({ "question_id": id, "verdict": "vague", "reason": "It does not say on what." })
        }
        None => json!({ "question_id": id, "verdict": "clear" }),
    }
}

fn decision((question, number): (&Value, u32)) -> Value {
    json!({
        "id": format!("D{number}"),
        "title": question["title"],
        "original_question": question["title"],
        "source": [question["id"]],
        "decision": question["answer"],
        "implication": "Build it so.",
        "status": "resolved",
    })
}

fn follow_up(number: &str) -> Value {
    json!({
        "id": format!("R{number}.1"),
        "parent_question_id": format!("Q{number}"),
        "title": format!("Exceptions to answer {number}?"),
        "text": "The answer names none.",
        "recommendation": "B",
        "choices": [{ "id": "A", "text": "There are some" }, { "id": "B", "text": "There are none" }],
    })
}

fn wait_until(has_happened: impl Fn() -> bool) {
    for _ in (0..60_000).take_while(|_| !has_happened()) {
        std::thread::sleep(Duration::from_millis(10));
    }
}

fn misbehave(job: &str, prompt: &str, words: &mut dyn Iterator<Item = String>) {
    while let Some(step) = words.next() {
        let mut next = || words.next().unwrap();
        match step.as_str() {
            "only-for" if !job.ends_with(&next()) => return,
            "only-once" if Path::new(job).exists() => return,
            "only-once" | "mark" => fs::write(job, "").unwrap(),
            "count" => File::options()
                .append(true)
                .create(true)
                .open(next())
                .unwrap()
                .write_all(b"\n")
                .unwrap(),
            "keep-prompt" => fs::write(next(), prompt).unwrap(),
            "await" => {
                let path = next();
                wait_until(|| Path::new(&path).exists());
            }
            "say" => {
                println!("{}", fs::read_to_string(next()).unwrap());
                exit(0);
            }
            "fail" => {
                eprintln!("{}", next());
                exit(3);
            }
            "flood" => while std::io::stdout().write_all(&[b'y'; 4096]).is_ok() {},
            "run" => {
                let mut command = Command::new(next());
                assert!(
                    command
                        .args(words.take_while(|word| word != ";"))
                        .output()
                        .unwrap()
                        .status
                        .success()
                );
            }
            #[expect(clippy::zombie_processes, reason = "it is for Clarify to end")]
            "leave-helper" => {
                let helper = Command::new(std::env::current_exe().unwrap())
                    .arg("linger")
                    .stdin(Stdio::null())
                    .spawn()
                    .unwrap();
                wait_until(|| Path::new(&format!("{}.helper", helper.id())).exists());
            }
            // The file is locked for as long as the process lives.
            "linger" => {
                let name = std::process::id().to_string();
                let file = File::create(&name).unwrap();
                file.lock().unwrap();
                fs::rename(&name, format!("{name}.helper")).unwrap();
                wait_until(|| false);
            }
            // Such as a real agent's flags.
            _ => {}
        }
    }
}
