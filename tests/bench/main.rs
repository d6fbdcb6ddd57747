//! Prints the table of docs/performance.md. Each figure is measured beside its baseline, in the
//! same run. `make bench ONLY=window` runs one group.

#[path = "../support/sandbox.rs"]
mod sandbox;
#[cfg(target_os = "linux")]
#[path = "../support/window.rs"]
mod window;

mod files;
#[cfg(target_os = "linux")]
mod in_window;
mod reading;
mod saving;

use std::time::Instant;

fn main() {
    let only = std::env::args().skip(1).find(|argument| !argument.starts_with('-'));
    let groups: &[(&str, fn())] = &[
        ("reading", reading::against_bare_parsers),
        ("scaling", reading::at_ten_times_the_size),
        ("saving", saving::with_a_long_journal),
        #[cfg(target_os = "linux")]
        ("window", in_window::changes_and_keys),
        #[cfg(target_os = "linux")]
        ("start", in_window::start),
        #[cfg(target_os = "linux")]
        ("inbox", in_window::inbox),
    ];
    println!("| work | measured | baseline | target | met |\n| --- | --- | --- | --- | --- |");
    groups
        .iter()
        .filter(|(name, _)| only.as_deref().is_none_or(|only| only == *name))
        .for_each(|(_, run)| run());
}

fn row(work: &str, measured: &str, baseline: &str, target: &str, is_met: bool) {
    println!(
        "| {work} | {measured} | {baseline} | {target} | {} |",
        if is_met { "yes" } else { "**no**" }
    );
}

/// A row for a figure that may be at most `limit` times its baseline.
fn ratio_row(work: &str, unit: &str, measured: f64, (name, baseline): (&str, f64), limit: f64) {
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

fn percentile(mut values: Vec<f64>, percent: usize) -> f64 {
    values.sort_by(f64::total_cmp);
    values[(values.len() - 1) * percent / 100]
}

fn milliseconds<T>(work: impl FnOnce() -> T) -> f64 {
    let start = Instant::now();
    std::hint::black_box(work());
    start.elapsed().as_secs_f64() * 1000.0
}

/// The medians of two measurements that take turns, so that both meet the same noise.
fn side_by_side(
    rounds: usize,
    mut first: impl FnMut() -> f64,
    mut second: impl FnMut() -> f64,
) -> (f64, f64) {
    let (firsts, seconds) = (0..rounds).map(|_| (first(), second())).unzip();
    (percentile(firsts, 50), percentile(seconds, 50))
}
