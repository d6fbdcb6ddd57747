//! `check` in a fresh clone with long lines of Sends. The first verifies each, and keeps an index.

use std::fs;

use clarify_core::receipts::{Body, Receipt, SecretKey};

use crate::files::{self, USUAL};
use crate::sandbox::{Sandbox, Team};
use crate::{milliseconds, ratio_row, side_by_side};

const FILE: &str = "own/clarifications.md";

/// A fresh clone, whose receipts are lines of Sends about so many files. The first is `FILE`.
fn clone_with(receipts: usize, files: usize) -> Sandbox {
    let (team, dana) = Team::start(&[(FILE, &files::markdown(USUAL))]);
    dana.json(0, &["autofill", FILE, "--must-answer"]);
    let first = dana.send("own");
    let text = dana.read(&first);
    let body: Body = serde_json::from_str(&text[text.find('{').unwrap()..]).unwrap();
    fs::remove_file(first).unwrap();
    let key = SecretKey::read(&fs::read(dana.data_dir().join("key")).unwrap()).unwrap();
    for file in 0..files {
        let mut body = body.clone();
        if file > 0 {
            body.files[0].path = format!("others/project-{file}/clarifications.md");
            dana.write_rested(&body.files[0].path, dana.read(FILE));
        }
        for _ in 0..receipts / files {
            let (name, text) = body.clone().sign(&key).unwrap();
            dana.write(format!(".clarify/sent/{name}"), text);
            body.files[0].replaces.insert(0, Receipt::id_of(&name).into());
            body.files[0].replaces.truncate(17);
        }
    }
    dana.push();
    team.fresh()
}

pub fn beside_thousands() {
    let few = clone_with(10, 1);
    let check = |clone: &Sandbox| milliseconds(|| clone.json(0, &["check", "own"]));
    for (work, files) in [
        ("`check` beside 10,000 receipts about 1,000 files", 1000),
        ("the same, all about its own file", 1),
    ] {
        let many = clone_with(10_000, files);
        let first = check(&many);
        let (with_many, with_few) = side_by_side(51, || check(&many), || check(&few));
        ratio_row(work, "ms", with_many, ("beside 10", with_few), 2.0);
        println!("| the same, once, in a new clone | {first:.0} ms | | | |");
    }
}
