//! Reads back what a program has done to the files in its folder.

use serde_bytes::ByteBuf;

use super::conversation::{Conversation, Ending};
use super::request::Request;
use crate::assignment::{Limits, is_meant, is_pattern};
use crate::model::crash::Crash;
use crate::sandbox::{MEGABYTE, Scratch};

/// The files that patterns stand for may be this many, and together this many times as large as one may be.
const MOST_FILES: usize = 1000;
const FILES_OF_FULL_SIZE: u64 = 8;
/// Other files only help to say where a missing one went, so a few are enough.
const MOST_STRAYS: usize = 64;

pub(super) fn read_back(request: &Request, scratch: &Scratch, limits: &Limits, run: &mut Conversation) {
    let wanted = &request.wanted_files;
    let named = wanted.iter().filter(|entry| !is_pattern(entry));
    run.files = named.map(|name| (name.clone(), scratch.read(name).map(Into::into))).collect();
    // What a program had written when it crashed is never compared.
    if wanted.is_empty() || run.crash().is_some() {
        return;
    }
    let given = |name: &str| request.files.iter().find(|(given, _)| given == name).map(|(_, bytes)| bytes);
    let changed = |name: &String| {
        let bytes = scratch.read(name).map(ByteBuf::from);
        (bytes.as_ref() != given(name)).then(|| (name.clone(), bytes))
    };
    let mut there = scratch.files();
    let is_removed = |name: &&String| !name.ends_with('/') && !there.contains_key(*name);
    let removed: Vec<String> =
        request.files.iter().map(|(name, _)| name).filter(is_removed).cloned().collect();
    there.extend(removed.into_iter().map(|name| (name, 0)));
    there.retain(|name, _| !wanted.contains(name) || is_pattern(name));
    let (matched, others): (Vec<_>, Vec<_>) = there.iter().partition(|(name, _)| is_meant(wanted, name));

    let file_size = u64::from(limits.file_mb) * MEGABYTE;
    let new = || matched.iter().filter(|(name, _)| given(name).is_none());
    if new().count() > MOST_FILES
        || new().map(|(_, size)| **size).sum::<u64>() > file_size * FILES_OF_FULL_SIZE
    {
        run.ending = Ending::Crashed(Crash::LargeFile, None);
        return;
    }
    run.files.extend(matched.into_iter().filter_map(|(name, _)| changed(name)));

    let mut room = file_size;
    let strays = others.into_iter().filter(|(name, _)| given(name).is_none()).take(MOST_STRAYS);
    let fitting = strays.filter(|(_, size)| room.checked_sub(**size).map(|left| room = left).is_some());
    run.strays = fitting.filter_map(|(name, _)| Some((name.clone(), scratch.read(name)?.into()))).collect();

    let original = |(name, bytes): &(String, Option<ByteBuf>)| {
        let bytes = bytes.as_ref().filter(|bytes| !bytes.is_empty())?;
        let alike = request.files.iter().filter(|(_, given)| given == bytes);
        Some((name.clone(), alike.min_by_key(|(given, _)| given != name)?.0.clone()))
    };
    run.copies = run.files.iter().filter_map(original).collect();
}
