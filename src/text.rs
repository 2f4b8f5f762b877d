//! Reads text however an editor or a spreadsheet saved it, and writes it back the same way.

use encoding_rs::{UTF_16BE, UTF_16LE, WINDOWS_1252};

const BOM: char = '\u{feff}';
const CTRL_Z: char = '\u{1a}';

/// `bytes` as text with LF line ends and no BOM or trailing Ctrl-Z, or `None` if they are not text.
pub fn decode(bytes: &[u8]) -> Option<String> {
    decode_source(bytes).filter(|text| !text.contains('\0'))
}

/// As `decode`, but a stray NUL stays in the text, since C compilers build such a file.
pub fn decode_source(bytes: &[u8]) -> Option<String> {
    let text = match Encoding::of(bytes) {
        // Pasting between editors leaves both encodings in one file.
        Encoding::Windows1252 => bytes.utf8_chunks().fold(String::new(), |text, chunk| {
            text + chunk.valid() + &Encoding::Windows1252.decode(chunk.invalid())
        }),
        encoding => encoding.decode(bytes),
    };
    let text = text.trim_start_matches(BOM).trim_end_matches('\0');
    let text = text.trim_end_matches(['\r', '\n']).strip_suffix(CTRL_Z).unwrap_or(text);
    let text = text.trim_end_matches(CTRL_Z);
    if has_many_controls(text) {
        return None;
    }
    // A CRLF file that was converted a second time ends its lines in CR CR LF.
    Some(text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace('\r', "\n"))
}

pub fn is_binary(text: &str) -> bool {
    text.contains('\0') || has_many_controls(text)
}

/// Whether `text` holds more control characters than anyone would type.
fn has_many_controls(text: &str) -> bool {
    let controls = text.bytes().filter(|byte| matches!(byte, 0..=6 | 14..=25 | 28..=31)).count();
    controls * 40 > text.len()
}

/// Such as "1 case" and "2 cases".
pub fn count(number: usize, noun: &str) -> String {
    format!("{number} {noun}{}", if number == 1 { "" } else { "s" })
}

/// For a phrase that stands alone. One that starts with a name such as `readAll` or `main.c` stays as it is.
pub fn capitalised(phrase: &str) -> String {
    let first_word = phrase.split([' ', ':', ',']).next().unwrap_or_default();
    match phrase.split_at_checked(1) {
        Some((first, rest)) if first_word.bytes().all(|c| c.is_ascii_lowercase()) => {
            first.to_uppercase() + rest
        }
        _ => phrase.to_owned(),
    }
}

/// Words as a shell would need them.
pub fn shell(words: &[impl AsRef<str>]) -> String {
    let quote = |word: &str| shlex::try_quote(word).map_or_else(|_| word.to_owned(), |it| it.into_owned());
    words.iter().map(|word| quote(word.as_ref())).collect::<Vec<_>>().join(" ")
}

/// How a file was saved. A BOM counts as part of the text, so that it is written back too.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Encoding {
    Utf8,
    Utf16Le,
    Utf16Be,
    Windows1252,
}

impl Encoding {
    pub fn of(bytes: &[u8]) -> Encoding {
        // Without a BOM, UTF-16 shows in the zero half of each ASCII character.
        let start = &bytes[..bytes.len().min(1024)];
        let mostly = |is_ascii: fn(&[u8]) -> bool| {
            start.chunks_exact(2).filter(|pair| is_ascii(pair)).count() * 4 > start.len()
        };
        match bytes {
            [0xff, 0xfe, ..] => Encoding::Utf16Le,
            [0xfe, 0xff, ..] => Encoding::Utf16Be,
            _ if mostly(|pair| matches!(pair, [1..=255, 0])) => Encoding::Utf16Le,
            _ if mostly(|pair| matches!(pair, [0, 1..=255])) => Encoding::Utf16Be,
            _ if str::from_utf8(bytes).is_ok() => Encoding::Utf8,
            _ => Encoding::Windows1252,
        }
    }

    pub fn decode(self, bytes: &[u8]) -> String {
        let pairs = &bytes[..bytes.len() - bytes.len() % 2];
        match self {
            Encoding::Utf8 => String::from_utf8_lossy(bytes),
            Encoding::Utf16Le => UTF_16LE.decode_without_bom_handling(pairs).0,
            Encoding::Utf16Be => UTF_16BE.decode_without_bom_handling(pairs).0,
            Encoding::Windows1252 => WINDOWS_1252.decode_without_bom_handling(bytes).0,
        }
        .into_owned()
    }

    /// Windows-1252 spells a character that it lacks as `&#NNN;`.
    pub fn encode(self, text: &str) -> Vec<u8> {
        match self {
            Encoding::Utf8 => text.as_bytes().to_vec(),
            Encoding::Utf16Le => text.encode_utf16().flat_map(u16::to_le_bytes).collect(),
            Encoding::Utf16Be => text.encode_utf16().flat_map(u16::to_be_bytes).collect(),
            Encoding::Windows1252 => WINDOWS_1252.encode(text).0.into_owned(),
        }
    }
}

/// Up to three of `all`, and how many more there are.
pub fn first_few(all: &[String], separator: &str) -> String {
    match all.split_at_checked(3) {
        Some((first, rest @ [_, ..])) => {
            format!("{}{separator}and {} more", first.join(separator), rest.len())
        }
        _ => all.join(separator),
    }
}

/// The last part of a path.
pub fn base_name(path: &str) -> &str {
    path.rsplit('/').next().unwrap_or(path)
}

#[cfg(test)]
mod tests {
    use super::*;

    const CLEAN: &str = "// Zoë’s “sum”\nint main(void) {\n}\n";
    const ENCODINGS: [Encoding; 4] =
        [Encoding::Utf8, Encoding::Utf16Le, Encoding::Utf16Be, Encoding::Windows1252];

    #[test]
    fn every_encoding_line_end_and_ending_reads_as_the_clean_text() {
        for encoding in ENCODINGS {
            for line_end in ["\n", "\r\n", "\r", "\r\r\n"] {
                for (start, end) in
                    [("", ""), ("\u{feff}", ""), ("", "\u{1a}"), ("", "\u{1a}\r\n"), ("", "\0")]
                {
                    if encoding == Encoding::Windows1252 && !start.is_empty() {
                        continue;
                    }
                    let bytes = encoding.encode(&format!("{start}{}{end}", CLEAN.replace('\n', line_end)));
                    assert_eq!(decode(&bytes).as_deref(), Some(CLEAN), "{encoding:?} {line_end:?} {end:?}");
                }
            }
        }
    }

    #[test]
    fn one_stray_byte_does_not_spoil_the_rest_of_a_utf8_file() {
        assert_eq!(decode(b"\xef\xbb\xbf\xc3\xa9 \xe9").as_deref(), Some("é é"));
    }

    #[test]
    fn binary_files_are_not_text() {
        assert_eq!(decode(b"\x7fELF\x02\x01\x01\0\0\0\0\0\x03\0>\0"), None);
        assert_eq!(decode(&(1..=255).collect::<Vec<u8>>()), None);
    }

    #[test]
    fn only_a_source_may_hold_a_stray_nul() {
        let stray = CLEAN.repeat(2).replacen('{', "{\0", 1);
        assert_eq!(decode(stray.as_bytes()), None);
        assert_eq!(decode_source(stray.as_bytes()), Some(stray));
        assert_eq!(decode_source(CLEAN.replace('{', &"\0".repeat(9)).as_bytes()), None);
    }

    #[test]
    fn a_file_is_written_back_byte_for_byte() {
        for bytes in ENCODINGS.map(|encoding| encoding.encode(CLEAN)) {
            let encoding = Encoding::of(&bytes);
            assert_eq!(encoding.encode(&encoding.decode(&bytes)), bytes);
        }
    }
}
