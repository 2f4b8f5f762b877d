//! Keeps a hand-in's Makefile, with what `make` has to know of the folders around it.

use std::collections::BTreeSet;
use std::sync::LazyLock;

use regex::Regex;

use super::contents::{Item, What};
use super::entry::EMPTY_FOLDER;
use super::{kinds, names};
use crate::model::submission::{Makefile, Source};
use crate::text::base_name;

/// A hand-in has no use for more makefiles, folders or other files that they name.
const MOST: usize = 100;

/// Whether `make` starts from this file, or may include it.
pub fn is_for_make(path: &str) -> bool {
    let name = base_name(path).to_lowercase();
    is_makefile(path)
        || name.starts_with("makefile.") && kinds::document(path).is_none()
        || name.ends_with(".mk")
}

/// Also as a course site, a browser or an editor has renamed it. Macs and Windows find it in any letter case.
fn is_makefile(path: &str) -> bool {
    static NAME: LazyLock<Regex> = LazyLock::new(|| {
        Regex::new(r"(?i)^(gnu)?makefile(-[0-9]{1,3}|-[0-9a-f-]{36}| ?\([0-9]{1,3}\))*(\.txt)?$")
            .expect("a fixed pattern")
    });
    NAME.is_match(base_name(path))
}

/// `items` must still have the names that they came with, the latest attempt's first.
pub fn of(items: &[Item]) -> Option<Makefile> {
    let texts = || items.iter().filter_map(|item| Some((&item.name, item.for_make.as_ref()?)));
    // The outermost is the one that a person would run.
    let (main, text) =
        texts().filter(|(name, _)| is_makefile(name)).min_by_key(|(name, _)| name.matches('/').count())?;
    let mut files =
        vec![Source { name: names::safe(&format!("{}Makefile", names::folder(main))), text: text.clone() }];
    for (name, text) in texts().filter(|(name, _)| *name != main).take(MOST) {
        let name = names::safe(name);
        if files.iter().all(|file| !file.name.eq_ignore_ascii_case(&name)) {
            files.push(Source { name, text: text.clone() });
        }
    }
    let rules: String = files.iter().map(|file| file.text.as_str()).collect();
    let is_named = |path: &str| rules.contains(base_name(path.trim_end_matches('/')));
    let mut others = BTreeSet::new();
    for Item { name, what, for_make, .. } in items {
        others.extend(name.match_indices('/').map(|(end, _)| name[..=end].to_owned()));
        match what {
            What::Ignored(why) if why == EMPTY_FOLDER => {
                others.extend([format!("{}/", name.trim_end_matches('/'))])
            }
            What::Companion(_) | What::Faulty(_) if for_make.is_none() => others.extend([name.clone()]),
            What::Program(script) if script.starts_with(b"#!") && for_make.is_none() && is_named(name) => {
                files.push(Source {
                    name: names::safe(name),
                    text: String::from_utf8_lossy(script).into_owned(),
                })
            }
            _ => {}
        }
    }
    let safe =
        |path: &String| names::safe(path.trim_end_matches('/')) + if path.ends_with('/') { "/" } else { "" };
    let others = others.iter().filter(|path| is_named(path)).take(MOST).map(safe).collect();
    Some(Makefile { files, sources_in: String::new(), others })
}
