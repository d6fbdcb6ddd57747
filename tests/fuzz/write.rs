#![no_main]

#[expect(dead_code, reason = "the other target uses the rest")]
mod checks;

// The last 48 bytes give the question, the choices and the text, so any file is a seed.
libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    if let Some((file, [question, choices, text @ ..])) = bytes.split_last_chunk::<48>()
        && let Ok(file) = clarify_core::ParsedFile::read(file)
    {
        let text = String::from_utf8_lossy(text);
        let _ = checks::write_answer(
            &file,
            *question,
            *choices,
            text.split('\u{1}').next().unwrap_or_default(),
        );
    }
});
