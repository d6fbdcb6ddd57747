#[path = "../../build_page.rs"]
mod build_page;

fn main() {
    build_page::build("../../../ui".as_ref(), "example");
    tauri_build::build();
}
