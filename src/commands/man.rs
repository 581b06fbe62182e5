//! `archdoc man`.

use anyhow::Result;
use clap_mangen::Man;

use crate::commands::Outcome;
use crate::host::console;

/// Print the man page
#[derive(clap::Args)]
#[command(after_help = "Example:\n  archdoc man > ~/.local/share/man/man1/archdoc.1")]
pub struct Arguments {}

pub fn run(command: clap::Command) -> Result<Outcome> {
    let mut command = command.disable_help_subcommand(true);
    command.build();
    let mut page = Vec::new();
    let man = Man::new(command.clone());
    man.render_title(&mut page)?;
    man.render_name_section(&mut page)?;
    man.render_synopsis_section(&mut page)?;
    man.render_options_section(&mut page)?;
    let mut page = String::from_utf8(page)? + ".SH COMMANDS\n";
    // One page for all commands, so that one file is all there is to install.
    for subcommand in command.get_subcommands() {
        describe(&mut page, subcommand);
    }
    console::print(&format!("{page}.SH EXIT STATUS\n{}\n", super::EXIT_STATUS))?;
    Ok(Outcome::Clean)
}

fn describe(page: &mut String, command: &clap::Command) {
    if command.has_subcommands() {
        return command.get_subcommands().for_each(|subcommand| describe(page, subcommand));
    }
    let help = command.clone().term_width(72).render_help().to_string();
    // `\&` keeps a line that starts with a dot from being read as a request.
    let lines: String =
        help.lines().map(|line| format!("\\&{}\n", line.replace('\\', "\\e").replace('-', "\\-"))).collect();
    page.push_str(&format!(".SS {}\n.nf\n{lines}.fi\n", command.get_bin_name().unwrap_or(command.get_name())));
}
