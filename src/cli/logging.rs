//! The core's warnings as plain messages on standard error; with `-v`, its logs too.

use std::fmt;

use owo_colors::OwoColorize;
use tracing::field::Field;
use tracing::{Event, Level, Subscriber};
use tracing_subscriber::filter::Targets;
use tracing_subscriber::layer::{Context, Layer, SubscriberExt};

use super::terminal::{note, printable};

pub fn start(verbose: bool) {
    // Libraries log whole messages, which hold comments and tokens.
    let own = Targets::new().with_target("remarq", if verbose { Level::DEBUG } else { Level::WARN });
    tracing::subscriber::set_global_default(tracing_subscriber::registry().with(own).with(Messages)).ok();
}

struct Messages;

impl<S: Subscriber> Layer<S> for Messages {
    fn on_event(&self, event: &Event<'_>, _: Context<'_, S>) {
        event.record(&mut |_: &Field, value: &dyn fmt::Debug| {
            let message = printable(&format!("{value:?}"));
            if *event.metadata().level() <= Level::WARN {
                note!("{} {message}", "warning:".yellow().bold());
            } else {
                note!("{} {message}", format_args!("{:.3}", jiff::Timestamp::now()).dimmed());
            }
        });
    }
}
