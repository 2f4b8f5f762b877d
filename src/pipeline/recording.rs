//! A conversation as a kit stores it, and back again.

use std::collections::BTreeMap;

use crate::assignment::{Case, Recording, is_pattern};
use crate::run::{Conversation, Ending, Heap, MemoryFault, Misuse, Voice};

const VOICES: [(Voice, &str); 4] = [
    (Voice::Printed, "printed"),
    (Voice::Stderr, "stderr"),
    (Voice::Typed, "typed"),
    (Voice::Reported, "reported"),
];

pub fn recording(conversation: &Conversation, case: &Case) -> Recording {
    let text = |bytes: &[u8]| bytes.iter().map(|byte| char::from(*byte)).collect::<String>();
    let name =
        |voice: &Voice| VOICES.iter().find(|(known, _)| known == voice).map(|(_, name)| name.to_string());
    Recording {
        events: conversation
            .events
            .iter()
            .filter_map(|(voice, bytes)| Some((name(voice)?, text(bytes))))
            .collect(),
        exit_status: if let Ending::Exited(status) = conversation.ending { Some(status) } else { None },
        files: conversation
            .files
            .iter()
            .filter_map(|(name, bytes)| Some((name.clone(), text(bytes.as_ref()?))))
            .collect(),
        removed: (conversation.files.iter())
            .filter(|(name, bytes)| bytes.is_none() && !case.compare.files().contains(name))
            .map(|(name, _)| name.clone())
            .collect(),
        seedings: conversation.seedings,
        is_well_seeded: conversation.is_well_seeded,
        left: [Misuse::Leak, Misuse::GivenLeak]
            .into_iter()
            .map(|misuse| (misuse.to_string(), conversation.heap.count(misuse)))
            .filter(|(_, blocks)| *blocks > 0)
            .collect(),
    }
}

pub fn played_back(recording: &Recording, case: &Case) -> Conversation {
    let bytes = |text: &String| text.chars().map(|c| c as u8).collect::<Vec<u8>>().into();
    let voice = |name: &str| VOICES.iter().find(|(_, known)| *known == name).map(|(voice, _)| *voice);
    let left = |(misuse, blocks): (&String, &usize)| {
        Some(MemoryFault {
            misuse: misuse.parse().ok()?,
            blocks: *blocks,
            at: None,
            allocated: None,
            freed: None,
        })
    };
    let named = case.compare.files().iter().filter(|entry| !is_pattern(entry));
    let names = named.chain(recording.files.keys()).chain(&recording.removed);
    let files: BTreeMap<_, _> =
        names.map(|name| (name.clone(), recording.files.get(name).map(bytes))).collect();
    Conversation {
        events: recording
            .events
            .iter()
            .filter_map(|(name, text)| Some((voice(name)?, bytes(text))))
            .collect(),
        ending: recording.exit_status.map_or(Ending::AskedForMore, Ending::Exited),
        files: files.into_iter().collect(),
        seedings: recording.seedings,
        is_well_seeded: recording.is_well_seeded,
        heap: Heap { is_checked: true, faults: recording.left.iter().filter_map(left).collect() },
        ..Conversation::default()
    }
}
