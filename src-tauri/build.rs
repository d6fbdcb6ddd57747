mod build_page;

fn main() {
    println!(
        "cargo:rerun-if-changed=fixtures/projects\ncargo:rerun-if-changed=src-tauri/capabilities"
    );
    build_page::build("ui".as_ref(), "");
    let attributes =
        tauri_build::Attributes::new().capabilities_path_pattern("src-tauri/capabilities/*.json");
    tauri_build::try_build(attributes).expect("tauri.conf.json and the capabilities are valid");
}
