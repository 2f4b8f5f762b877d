//! Finds what a C program asks for that a contained program may not have, so that the student can be told.

use super::syntax::tokens::{Kind, tokens};
use crate::lang::built::Built;
use crate::model::note::Note;

/// What `system` is given only to clear, colour or hold the screen. The runtime leaves these out.
pub const SCREEN_COMMANDS: [&str; 10] =
    ["cls", "clear", "pause", "color", "title", "mode", "chcp", "stty", "timeout", "sleep"];

/// These work where the rubric allows more than one process.
const START_ANOTHER: [(&str, &str); 2] = [
    ("start a process", "fork vfork popen posix_spawn posix_spawnp"),
    ("start a thread", "pthread_create thrd_create"),
];

const NEVER: [(&str, &str); 6] = [
    ("use the network", "socket getaddrinfo gethostbyname"),
    ("make links or special files", "link linkat symlink symlinkat mkfifo mknod"),
    (
        "change a file's permissions, owner or dates",
        "chmod fchmod fchmodat chown fchown utime utimes utimensat futimens",
    ),
    ("cut a file short by its name", "truncate"),
    ("leave its process group", "setsid setpgid setpgrp daemon"),
    ("share memory or semaphores by name", "shm_open sem_open shmget semget msgget mq_open"),
];

/// The starts of paths that lead out of the program's folder.
const ELSEWHERE: [&str; 11] =
    ["/tmp", "/home/", "/Users/", "/root/", "/etc/", "/var/", "/mnt/", "/proc/", "/sys/", "/dev/tty", "../"];

/// What the rubric and the machine allow beyond the least.
#[derive(Clone, Copy)]
pub struct Allowed {
    pub processes: bool,
    pub signals_to_children: bool,
}

/// One note for each kind of refusal, at the first place that meets it.
pub fn of(built: &Built, allowed: Allowed) -> Vec<Note> {
    let uses = || built.symbols.defined.iter().flat_map(|symbol| &symbol.uses);
    let is_own = |name: &str| built.symbols.defined.iter().any(|symbol| symbol.name == name);
    let first_of =
        |names: &str| uses().find(|(name, _)| names.split(' ').any(|it| it == name) && !is_own(name));
    let has_children = allowed.processes && first_of("fork").is_some();
    let to_children = (has_children && !allowed.signals_to_children)
        .then_some(("signal its children on this machine", "kill"));
    let refused = START_ANOTHER.into_iter().filter(|_| !allowed.processes).chain(NEVER).chain(to_children);
    let note = |(what, names): (&str, &str)| {
        first_of(names)
            .map(|(name, place)| Note { text: format!("{what}, as `{name}` does"), place: place.clone() })
    };
    let mut notes: Vec<Note> = refused.filter_map(note).collect();

    let (mut path, mut command) = (None, None);
    for source in &built.sources {
        for three in tokens(&source.text)
            .windows(3)
            .filter(|it| it[2].kind == Kind::Literal && it[1].text != "include")
        {
            let (literal, text) = (three[2].text, three[2].text.trim_matches('"'));
            let at = |text: String| Some(Note::at(&source.name, three[2].line, text));
            let first_word =
                text.split(|c: char| !c.is_alphanumeric()).next().unwrap_or_default().to_lowercase();
            if ELSEWHERE.iter().any(|start| text.starts_with(start)) {
                path = path.or(at(format!("use a file outside its own folder, such as {literal}")));
            } else if three[0].text == "system"
                && !allowed.processes
                && !SCREEN_COMMANDS.contains(&&*first_word)
            {
                command = command.or(at(format!("run a command, such as {literal}")));
            }
        }
    }
    notes.extend(path.into_iter().chain(command));
    notes
}
