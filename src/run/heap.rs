//! What a C program's runtime tells of its use of memory. `lang/c/runtime/faults.c` is the other end.

use serde::{Deserialize, Serialize};

use super::conversation::{Conversation, Voice};
use super::runnable::Linked;
use crate::model::note::Place;

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Heap {
    /// Whether every kind of fault would have been noticed, which takes the sanitizer.
    pub is_checked: bool,
    /// In the order in which they happened.
    pub faults: Vec<MemoryFault>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct MemoryFault {
    pub misuse: Misuse,
    /// How many blocks it is about.
    pub blocks: usize,
    /// Each of these is `None` where it is no line of the program's own.
    pub at: Option<Place>,
    pub allocated: Option<Place>,
    pub freed: Option<Place>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, strum::EnumString, strum::Display)]
#[strum(serialize_all = "kebab-case")]
pub enum Misuse {
    Overflow,
    UseAfterFree,
    DoubleFree,
    /// Of something that is not the start of a block.
    BadFree,
    Leak,
    /// Blocks that the case gave to a function, and that it has neither freed nor given back.
    GivenLeak,
    UnclosedFile,
}

impl Heap {
    /// How many blocks or files were misused in this way.
    pub fn count(&self, misuse: Misuse) -> usize {
        self.faults
            .iter()
            .filter(|fault| fault.misuse == misuse)
            .map(|fault| fault.blocks)
            .fold(0, usize::saturating_add)
    }
}

/// Moves the runtime's lines about memory out of the conversation, among which they came.
pub(super) fn set_apart(mut conversation: Conversation, linked: &Linked) -> Conversation {
    conversation.heap.is_checked = linked.watches_heap && linked.is_sanitized;
    if conversation.said(Voice::Proposed).any(|line| fault(line, &linked.files).is_some()) {
        for (voice, bytes) in std::mem::take(&mut conversation.events) {
            match fault(&bytes, &linked.files).filter(|_| voice == Voice::Proposed) {
                Some(fault) => conversation.heap.faults.push(fault),
                None => conversation.push(voice, &bytes),
            }
        }
    }
    conversation
}

fn fault(line: &[u8], files: &[String]) -> Option<MemoryFault> {
    let mut words = str::from_utf8(line.strip_prefix(b"fault: ")?).ok()?.split(' ');
    let misuse = words.next()?.parse().ok()?;
    let numbers: Vec<usize> = words.map(|word| word.parse().ok()).collect::<Option<_>>()?;
    let place = |at: usize| {
        let (file, line) = (files.get(*numbers.get(at)?)?.clone(), *numbers.get(at + 1)?);
        (line > 0).then_some(Place { file, line })
    };
    Some(MemoryFault {
        misuse,
        blocks: *numbers.first()?,
        at: place(1),
        allocated: place(3),
        freed: place(5),
    })
}
