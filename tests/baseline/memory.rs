//! Prints the megabytes that autofill holds at most for the file on standard input.

mod filling;

fn main() {
    let text = std::io::read_to_string(std::io::stdin()).unwrap();
    let file = clarify_core::ParsedFile::read(text).unwrap();
    let bytes = allocation_counter::measure(|| drop(filling::filled(&file))).bytes_max;
    print!("{}", bytes as f64 / 1e6);
}
