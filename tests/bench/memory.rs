//! The rows of docs/performance.md that count allocated bytes.

#[path = "../support/sandbox.rs"]
mod sandbox;

#[expect(dead_code, reason = "the other benchmark uses the rest")]
mod files;
mod table;
mod works;

fn main() {
    if !table::is_wanted("scaling") {
        return;
    }
    let megabytes = |work: works::Work| allocation_counter::measure(&work).bytes_max as f64 / 1e6;
    for (name, small, large) in works::at_both_sizes() {
        let work = format!("{name}, 20,000 questions: memory");
        table::ratio_row(&work, "MB", megabytes(large), ("at 2,000", megabytes(small)), 12.0);
    }
}
