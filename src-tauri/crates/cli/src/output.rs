//! What a command prints. Text from files reaches the terminal with no control characters.

use std::fmt::Write as _;
use std::io::{ErrorKind, Write as _};
use std::process::ExitCode;

use anstyle::{AnsiColor, Style};
use clarify_core::check::Correction;
use clarify_core::{Diagnostic, Error, Result, Severity};
use schemars::JsonSchema;
use serde::Serialize;

pub const PLAIN: Style = Style::new();
pub const BOLD: Style = Style::new().bold();
pub const DIM: Style = Style::new().dimmed();
pub const GOOD: Style = AnsiColor::Green.on_default();
pub const WARN: Style = AnsiColor::Yellow.on_default();
pub const BAD: Style = AnsiColor::Red.on_default();

/// A result in both of its forms.
pub struct Output {
    json: String,
    text: String,
    is_yes: bool,
}

#[derive(Serialize, JsonSchema)]
pub struct Failure {
    error: Error,
}

impl Output {
    pub fn of(value: &impl Serialize) -> Self {
        Self {
            json: serde_json::to_string_pretty(value).unwrap_or_default(),
            text: String::new(),
            is_yes: true,
        }
    }

    /// For a program that reads JSON whatever the flags say.
    pub fn only_json(value: &impl Serialize) -> Self {
        let output = Self::of(value);
        Self { text: escaped(&output.json) + "\n", ..output }
    }

    /// For a command whose standard output belongs to a protocol.
    pub fn nothing() -> Self {
        Self { json: String::new(), text: String::new(), is_yes: true }
    }

    pub fn value(&self) -> serde_json::Value {
        serde_json::from_str(&self.json).unwrap_or_default()
    }

    /// Whatever an agent has called for, it hears of these first.
    pub fn with_corrections(self, corrections: &[Correction]) -> Self {
        let Some(advice) = Correction::advice(corrections) else { return self };
        let mut value = self.value();
        let rest = value["next_step"].as_str().unwrap_or_default();
        let is_said = corrections.iter().all(|each| rest.contains(&each.to_string()));
        value["next_step"] =
            if is_said { rest.into() } else { format!("{advice} {rest}").trim_end().into() };
        value["corrections"] = serde_json::json!(corrections);
        let mut output = Self::of(&value).answering(self.is_yes);
        output.labelled(WARN, "Corrected", (!is_said).then_some(advice).as_slice());
        output.text += &self.text;
        output
    }

    /// Exits 1 unless the answer is yes.
    pub fn answering(self, is_yes: bool) -> Self {
        Self { is_yes, ..self }
    }

    /// Adds a line of styled parts. A part's further lines are indented like the first.
    pub fn parts(&mut self, indent: usize, parts: &[(Style, &str)]) {
        let margin = " ".repeat(indent);
        self.text.push_str(&margin);
        for (style, part) in parts {
            let part = harmless(part).replace('\n', &format!("\n{margin}"));
            let _ = write!(self.text, "{style}{part}{style:#}");
        }
        self.text.push('\n');
    }

    pub fn line(&mut self, text: impl AsRef<str>) {
        self.parts(0, &[(PLAIN, text.as_ref())]);
    }

    pub fn saying(mut self, text: impl AsRef<str>) -> Self {
        self.line(text);
        self
    }

    pub fn labelled(&mut self, style: Style, label: &str, texts: &[impl AsRef<str>]) {
        for text in texts {
            self.parts(0, &[(style, label), (PLAIN, ": "), (PLAIN, text.as_ref())]);
        }
    }

    /// A line that lists these ids, if there are any.
    pub fn naming(&mut self, label: &str, ids: &[String]) {
        self.labelled(WARN, label, &Vec::from_iter((!ids.is_empty()).then(|| ids.join(", "))));
    }

    pub fn diagnostics(&mut self, file: &std::path::Path, diagnostics: &[Diagnostic]) {
        for Diagnostic { severity, code, message, line } in diagnostics {
            let severity =
                if *severity == Severity::Error { (BAD, "error") } else { (WARN, "warning") };
            let (place, code) = (format!("{}:{line}: ", file.display()), format!(" [{code}]"));
            self.parts(
                0,
                &[(PLAIN, &place), severity, (PLAIN, ": "), (PLAIN, message), (DIM, &code)],
            );
        }
    }
}

/// Control characters, and those that reverse the direction of what follows.
fn is_harmful(c: char) -> bool {
    (c.is_control() && !matches!(c, '\n' | '\t'))
        || matches!(c, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}

fn harmless(text: &str) -> String {
    text.replace("\r\n", "\n").replace(is_harmful, "\u{fffd}")
}

fn escaped(json: &str) -> String {
    json.chars().fold(String::new(), |mut json, c| {
        let _ = if is_harmful(c) {
            write!(json, "\\u{:04x}", u32::from(c))
        } else {
            json.write_char(c)
        };
        json
    })
}

/// Progress and warnings go to standard error, so that standard output holds only the result.
pub fn remark(style: Style, label: &str, text: &str) {
    let _ = writeln!(anstream::stderr(), "{style}{}{style:#}: {}", harmless(label), harmless(text));
}

pub fn print(result: Result<Output>, as_json: bool) -> ExitCode {
    let code = match &result {
        Ok(output) => u8::from(!output.is_yes),
        Err(Error::Refused(_) | Error::PersonOnly(_)) => 1,
        Err(_) => 2,
    };
    let output = result.unwrap_or_else(|error| {
        if !as_json {
            remark(BAD, "error", &error.to_string());
        }
        Output::of(&Failure { error })
    });
    let printed = if as_json && !output.json.is_empty() {
        writeln!(std::io::stdout().lock(), "{}", escaped(&output.json))
    } else {
        anstream::stdout().lock().write_all(output.text.as_bytes())
    };
    match printed {
        // Whoever closed the pipe has read all that they wanted.
        Err(error) if error.kind() != ErrorKind::BrokenPipe => {
            remark(BAD, "error", &format!("the result could not be printed: {error}"));
            ExitCode::from(2)
        }
        _ => ExitCode::from(code),
    }
}

/// How a value such as a stage is spelled in JSON, for text that uses the same word.
pub fn word(value: &impl Serialize) -> String {
    serde_json::json!(value).as_str().unwrap_or_default().replace('_', " ")
}
