//! Brings the report's files up to date after decisions, without keeping the TA waiting.

use std::sync::mpsc::{Sender, channel};
use std::thread::{self, JoinHandle};
use std::time::Duration;

use crate::report;
use crate::results::Folder;

/// Drawing a large class takes a while, so it waits for a pause in the TA's work.
const PAUSE: Duration = Duration::from_millis(700);

/// Each message says that a decision was saved. The thread ends, with nothing left to draw, once the sender is gone.
pub fn start(folder: Folder) -> (Sender<()>, JoinHandle<()>) {
    let (sender, decided) = channel();
    let thread = thread::spawn(move || {
        while decided.recv().is_ok() {
            while decided.recv_timeout(PAUSE).is_ok() {}
            if let Err(error) = report::publish_decided(&folder) {
                anstream::eprintln!("warning: {error:#}");
            }
        }
    });
    (sender, thread)
}
