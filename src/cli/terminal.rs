//! Writing to the terminal. Results go to standard output, and everything else to standard error.

use std::io::IsTerminal;

use clap::ColorChoice;

pub use crate::core::base::text::printable;

/// Prints a line of the result. It can fail, as when the reader has gone.
macro_rules! say {
    ($($format:tt)*) => {
        // Formatted first, so that a table leaves in one write.
        $crate::cli::spool::Stream::Results.write(format!("{}\n", format_args!($($format)*)))
    };
}

/// Prints a line for the person. If that fails there is nowhere left to say so.
macro_rules! note {
    () => {
        note!("")
    };
    ($($format:tt)*) => {
        $crate::cli::spool::Stream::Messages.write(format!("{}\n", format_args!($($format)*))).unwrap_or(())
    };
}

pub(super) use {note, say};

/// Prints a result as one line of JSON.
pub fn say_json(result: &impl serde::Serialize) -> std::io::Result<()> {
    say!("{}", printable(&serde_json::to_string(result)?))
}

pub fn choose_color(choice: ColorChoice) {
    match choice {
        ColorChoice::Auto => {}
        ColorChoice::Always => anstream::ColorChoice::Always.write_global(),
        ColorChoice::Never => anstream::ColorChoice::Never.write_global(),
    }
    let is_coloured = anstream::AutoStream::choice(&std::io::stderr()) != anstream::ColorChoice::Never;
    dialoguer::console::set_colors_enabled_stderr(is_coloured);
}

/// Whether a person is there to see and answer a prompt.
pub fn is_interactive() -> bool {
    std::io::stdin().is_terminal() && std::io::stderr().is_terminal()
}

pub fn open_browser(url: &str) {
    if let Err(cause) = open::that_detached(url) {
        tracing::debug!("no browser was opened: {cause}");
    }
}
