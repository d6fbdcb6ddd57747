//! The rows of the table.

pub fn row(work: &str, measured: &str, baseline: &str, target: &str, is_met: bool) {
    println!(
        "| {work} | {measured} | {baseline} | {target} | {} |",
        if is_met { "yes" } else { "**no**" }
    );
}

/// A row for a figure that may be at most `limit` times its baseline.
pub fn ratio_row(work: &str, unit: &str, measured: f64, (name, baseline): (&str, f64), limit: f64) {
    let figure = |value: f64| format!("{value:.*} {unit}", if value < 10.0 { 2 } else { 0 });
    let ratio = measured / baseline;
    row(
        work,
        &format!("{} ({ratio:.2}×)", figure(measured)),
        &format!("{} {name}", figure(baseline)),
        &format!("{limit}×"),
        ratio <= limit,
    );
}

/// Whether the command line names this group, or none.
pub fn is_wanted(group: &str) -> bool {
    std::env::args()
        .skip(1)
        .find(|argument| !argument.starts_with('-'))
        .is_none_or(|only| only == group)
}
