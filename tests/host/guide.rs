//! The guide's code is the examples' code, and so is compiled.

use std::fs::read_to_string;

use crate::sandbox::{NONE, repository};

const SOURCES: [&str; 10] = [
    "src-tauri/examples/skill-builder-host/src/lib.rs",
    "src-tauri/examples/skill-builder-host/src/records.rs",
    "src-tauri/examples/files-host/src/lib.rs",
    "src-tauri/examples/files-host/src/main.rs",
    "ui/example/src/App.tsx",
    "ui/example/src/Step.tsx",
    "ui/example/src/Workflow.tsx",
    "ui/example/src/main.tsx",
    "ui/example/src/theme.css",
    "ui/tests/host/step.spec.tsx",
];

#[test]
fn each_paragraph_of_code_in_the_guide_stands_in_an_example() {
    let read = |path| read_to_string(repository().join(path)).unwrap();
    let bare = |text: &str| text.split_whitespace().collect::<String>();
    let (guide, sources) = (read("docs/embedding.md"), bare(&SOURCES.map(read).concat()));
    let blocks = guide.split("```").skip(1).step_by(2).filter_map(|block| block.split_once('\n'));
    let code = blocks.filter(|(language, _)| !["sh", "toml"].contains(language));
    let paragraphs: Vec<_> = code.flat_map(|(_, code)| code.split("\n\n")).collect();
    assert!(paragraphs.len() > 10);
    assert_eq!(
        Vec::from_iter(paragraphs.into_iter().filter(|each| !sources.contains(&bare(each)))),
        NONE
    );
}
