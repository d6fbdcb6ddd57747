//! The first page of `--help`, with the commands grouped by who runs them.

use std::fmt::Write;

use clap::{Command, CommandFactory};

use crate::arguments::Arguments;
use crate::output::BOLD;

const GROUPS: [(&str, &str); 3] = [
    ("To start", "setup doctor share whoami people remote completions"),
    (
        "For the person",
        "list show answer autofill send decline undo redo history restore dismiss uphold archive handoff receive explain",
    ),
    ("For agents", "ask recall check wait lint convert schema plan log mcp hook"),
];

const EXIT_CODES: &str = "\
Exit codes:
  0  done, or yes
  1  no: blocked, invalid, refused or timed out
  2  it could not run

`clarify help COMMAND` says more of each.
The journal and the settings are in the platform's data folder, or in CLARIFY_DATA_DIR.
CLARIFY_USER overrides the name that answers are recorded under.";

pub fn command() -> Command {
    let (command, mut listed) = (Arguments::command(), String::new());
    let heading = BOLD.underline();
    let is_grouped =
        |name: &&str| GROUPS.iter().any(|(_, all)| all.split(' ').any(|each| each == *name));
    let others = command.get_subcommands().map(Command::get_name).filter(|name| !is_grouped(name));
    let others = others.collect::<Vec<_>>().join(" ");
    for (title, names) in GROUPS.into_iter().chain([("For either, and for CI", &*others)]) {
        let _ = writeln!(listed, "{heading}{title}:{heading:#}");
        for each in names.split(' ').filter_map(|name| command.find_subcommand(name)) {
            let about = each.get_about().map(ToString::to_string).unwrap_or_default();
            let _ = writeln!(listed, "  {BOLD}{:12}{BOLD:#} {about}", each.get_name());
        }
        listed.push('\n');
    }
    command.after_help(EXIT_CODES).help_template(format!(
        "{{about}}\n\n{{usage-heading}} {{usage}}\n\n{listed}{heading}Options:{heading:#}\n{{options}}{{after-help}}"
    ))
}
