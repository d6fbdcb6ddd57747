//! Prints the milliseconds that autofill takes for the file on standard input.

mod filling;

#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

fn main() {
    let text = std::io::read_to_string(std::io::stdin()).unwrap();
    let file = clarify_core::ParsedFile::read(text).unwrap();
    // The first run compiles patterns.
    filling::filled(&file);
    let start = std::time::Instant::now();
    std::hint::black_box(filling::filled(&file));
    print!("{}", start.elapsed().as_secs_f64() * 1000.0);
}
