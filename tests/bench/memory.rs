//! The benchmarks that count allocated bytes.

#[path = "../support/sandbox/mod.rs"]
mod sandbox;

#[expect(dead_code, reason = "the other benchmark uses the rest")]
mod files;
mod table;
mod works;

fn main() {
    if table::is_wanted("journals") {
        history_beside_drafts();
    }
    if table::is_wanted("many") {
        let [large, small] = [10_000, 1_000].map(|count| {
            let sandbox = files::projects(count);
            allocation_counter::measure(|| drop(files::listed(&sandbox, count))).bytes_max as f64
                / 1e6
        });
        table::ratio_row("10,000 projects: memory", "MB", large, ("at 1,000", small), 11.0);
    }
    if !table::is_wanted("scaling") {
        return;
    }
    let megabytes = |work: works::Work| allocation_counter::measure(&work).bytes_max as f64 / 1e6;
    for (name, small, large) in works::at_both_sizes() {
        let work = format!("{name}, 20,000 questions: memory");
        table::ratio_row(&work, "MB", megabytes(large), ("at 2,000", megabytes(small)), 12.0);
    }
}

/// The drafts take turns between two questions, so that none is compacted away.
fn history_beside_drafts() {
    let sandbox = sandbox::Sandbox::new();
    sandbox.write_rested("clarifications.md", files::markdown(files::USUAL));
    let (project, path) = clarify_workspace::Workspace::new(sandbox.data_dir())
        .project_of(&sandbox.path("clarifications.md"))
        .unwrap();
    let asked =
        ["Q1", "Q2"].map(|id| project.document(&path).unwrap().question(id).unwrap().asked());
    for question in asked.iter().cycle().take(4000) {
        let draft = clarify_core::AnswerContent { choices: Vec::new(), text: "word ".repeat(1000) };
        project.keep_draft(&path, question.clone(), Some(draft)).unwrap();
    }
    let bytes = allocation_counter::measure(|| drop(project.history(&path).unwrap())).bytes_max;
    table::row(
        "`history` of a journal with 20 MB of drafts: memory",
        &format!("{} KB", bytes / 1000),
        "",
        "1 MB",
        bytes < 1_000_000,
    );
}
