//! Destructive and privileged commands, matched as whole words. A lint, not a sandbox.

use crate::text::pattern;

/// What is dangerous in a step or a verification command.
pub(super) fn dangers(text: &str) -> Vec<&'static str> {
    let text = text.to_lowercase().replace("\\\n", " ");
    let mut found = Vec::new();
    for command in text.split([';', '&', '|', '\n']) {
        let is_break = |c: char| c.is_whitespace() || "`'\"(),".contains(c);
        let words: Vec<&str> = command
            .split(is_break)
            .map(|word| word.trim_end_matches('.'))
            .filter(|word| !word.is_empty())
            .collect();
        // The first of each program is enough, since its arguments are all the words after it.
        let arguments = |program: &str| {
            let is_program =
                |word: &&str| pattern!(r"^(?:\\|(?:/usr)?/s?bin/)").replace(word, "") == program;
            words.iter().position(is_program).map(|at| &words[at + 1..])
        };
        let has = |words: &[&str], long: &str, short: char| {
            words.iter().any(|word| {
                *word == long
                    || (word.starts_with('-') && !word.starts_with("--") && word.contains(short))
            })
        };
        let git = |verb: &str| arguments("git").filter(|words| words.contains(&verb));
        let rules = [
            (
                "rm -rf",
                arguments("rm").is_some_and(|words| {
                    has(words, "--recursive", 'r') && has(words, "--force", 'f')
                }),
            ),
            ("sudo", arguments("sudo").or(arguments("doas")).is_some()),
            (
                "chmod 777",
                arguments("chmod").is_some_and(|words| {
                    words.iter().any(|word| matches!(*word, "777" | "0777" | "a+rwx"))
                }),
            ),
            ("git reset --hard", git("reset").is_some_and(|words| words.contains(&"--hard"))),
            ("git clean -f", git("clean").is_some_and(|words| has(words, "--force", 'f'))),
            ("git push --force", git("push").is_some_and(|words| has(words, "--force", 'f'))),
            (
                "a write to a device",
                arguments("dd").is_some_and(|words| {
                    words.iter().any(|word| word.starts_with("of=/dev/") && *word != "of=/dev/null")
                }) || arguments("mkfs").is_some(),
            ),
        ];
        found.extend(rules.into_iter().filter(|(_, applies)| *applies).map(|(name, _)| name));
    }
    let into_shell = pattern!(concat!(
        // One `|`, then perhaps `sudo`, a folder or `env`, then a shell as a whole word.
        r"(?:^|[^|])\|\s*(?:sudo\s+(?:-\S+\s+)*)?(?:\S*/)?(?:env\s+)?",
        r#"(?:ba|z|da|k|fi)?sh(?:$|[\s;&|`'")]|\.(?:\s|$))"#,
        // `sh -c "$(curl …)"` and `bash <(curl …)`.
        r#"|(?:ba|z)?sh\s+(?:-c\s+["']?\$|<)\(\s*(?:curl|wget)"#,
    ));
    found.extend(into_shell.is_match(&text).then_some("a pipe into a shell"));
    found.sort_unstable();
    found.dedup();
    found
}
