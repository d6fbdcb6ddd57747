fn main() {
    // Every command is in a permission set, so that list is the only one.
    let allowed = include_str!("permissions/sets.toml")
        .split('"')
        .filter_map(|word| word.strip_prefix("allow-"));
    let commands: Vec<&str> = allowed.map(|name| &*name.replace('-', "_").leak()).collect();
    tauri_plugin::Builder::new(&commands).build();
}
