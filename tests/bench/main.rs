//! Prints the figures of docs/performance.md, and more. Each is measured beside its baseline, in
//! the same run. `make bench ONLY=window` runs one group.

#[path = "../support/sandbox/mod.rs"]
mod sandbox;
#[cfg(target_os = "linux")]
#[path = "../support/screen.rs"]
mod screen;
#[cfg(target_os = "linux")]
#[path = "../support/window/mod.rs"]
mod window;

#[cfg(target_os = "linux")]
#[path = "../support/host.rs"]
mod host;
#[cfg(target_os = "linux")]
#[path = "../support/mcp.rs"]
mod mcp;

#[cfg(target_os = "linux")]
mod asking;
mod files;
#[cfg(target_os = "linux")]
mod in_window;
mod journals;
mod reading;
mod receipts;
#[cfg(target_os = "linux")]
mod remotes;
mod requests;
mod saving;
#[cfg(target_os = "linux")]
mod starting;
mod table;
mod works;

use std::time::Instant;

use table::{ratio_row, row};

/// The one that both programs use. Baselines run on it too.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

fn main() {
    let groups: &[(&str, fn())] = &[
        ("reading", reading::against_bare_parsers),
        ("scaling", reading::at_ten_times_the_size),
        ("saving", saving::with_a_long_journal),
        ("journals", journals::small_and_quick_to_find),
        ("receipts", receipts::beside_thousands),
        ("requests", requests::beside_thousands),
        #[cfg(target_os = "linux")]
        ("window", in_window::changes_and_keys),
        #[cfg(target_os = "linux")]
        ("start", starting::start),
        #[cfg(target_os = "linux")]
        ("inbox", starting::inbox),
        #[cfg(target_os = "linux")]
        ("many", starting::ten_times_the_projects),
        #[cfg(target_os = "linux")]
        ("search", in_window::search),
        #[cfg(target_os = "linux")]
        ("asking", asking::there_and_back),
        #[cfg(target_os = "linux")]
        ("remotes", remotes::adding_and_sending),
        #[cfg(target_os = "linux")]
        ("watching", remotes::twenty_idle),
    ];
    println!("| work | measured | baseline | target | met |\n| --- | --- | --- | --- | --- |");
    groups.iter().filter(|(name, _)| table::is_wanted(name)).for_each(|(_, run)| run());
}

#[cfg(target_os = "linux")]
fn pause(milliseconds: u64) {
    std::thread::sleep(std::time::Duration::from_millis(milliseconds));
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
