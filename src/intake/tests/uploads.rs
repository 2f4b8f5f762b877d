//! What is made of one student's files.

use std::os::unix::fs::symlink;

use super::*;

const PROGRAM: &[u8] = b"\x7fELF\x02\x01\x01\0\0\0";

fn tar_of(files: &[(&str, tar::EntryType, &str)]) -> Vec<u8> {
    let mut tar = tar::Builder::new(Vec::new());
    for (name, kind, text) in files {
        let mut header = tar::Header::new_gnu();
        header.set_entry_type(*kind);
        header.set_size(text.len() as u64);
        tar.append_data(&mut header, name, text.as_bytes()).unwrap();
    }
    tar.into_inner().unwrap()
}

#[test]
fn copies_and_build_litter_are_dropped_but_rivals_and_cpp_are_kept() {
    let submission = submission_of(&[
        ("Lab/Lab/sum.c", MAIN),
        ("Lab/Lab/sum (1).c", &MAIN.replace('\n', "\r\n")),
        ("Lab/Lab/first try.c", "int main() {}"),
        ("Lab/Lab/other.CPP", "int main() {}"),
        ("Lab/Lab/Lab.vcxproj", "<Project/>"),
        ("Lab/x64/Debug/made.c", "int made;"),
        ("Lab/.vs/Lab/v17/cache.c", "int cache;"),
        ("Lab/build/CMakeFiles/3.28/CompilerIdC/CMakeCCompilerId.c", "int main() { return 1; }"),
    ]);
    assert_eq!(names(&submission), "first try.c other.cpp sum.c");
    assert!(submission.flags.is_empty() && submission.companions.is_empty());
}

#[test]
fn the_only_source_counts_even_in_a_build_folder() {
    assert_eq!(names(&submission_of(&[("Debug/sum.c", MAIN)])), "sum.c");
    assert_eq!(
        names(&submission_of(&[("Debug/sum.c", MAIN.as_bytes()), ("run.sh", b"make")])),
        "Debug/sum.c run.sh"
    );
}

#[test]
fn a_header_takes_the_spelling_that_includes_it() {
    let submission = submission_of(&[("MAIN.C", "#include \"List.h\"\nint main() {}"), ("LIST.H", "")]);
    assert_eq!(names(&submission), "List.h MAIN.c");
}

#[test]
fn names_in_an_archive_become_safe_and_distinct() {
    let long = format!("{}.c", "é".repeat(200));
    let zip = zip_of(&[
        ("../../up.c", "int a;"),
        ("/etc/root.c", "int b;"),
        ("C:\\lab\\win.c", "int c;"),
        ("-o.c", "int d;"),
        ("UP.c", "int e;"),
        ("up.c/in.c", "int f;"),
        (&long, "int g;"),
    ]);
    let expected = format!("C_/lab/win.c UP.c _-o.c etc/root.c up.c_/in.c up_2.c {}.c", "é".repeat(60));
    assert_eq!(names(&submission_of(&[("lab.zip", zip)])), expected);
}

#[test]
fn what_is_sent_in_place_of_source_is_named_whatever_it_is_called() {
    let word = zip_of(&[("[Content_Types].xml", "")]);
    let cut_zip = zip_of(&[("sum.c", MAIN)]);
    let with_field = |offset: usize, value| {
        let mut zip = cut_zip.clone();
        let directory = zip.windows(4).position(|start| start == b"PK\x01\x02").unwrap();
        zip[directory + offset] = value;
        zip
    };
    let (locked, bzip2) = (with_field(8, 1), with_field(10, 12));
    let cut_tar = tar_of(&[("sum.c", tar::EntryType::Regular, MAIN)]);
    for (name, bytes, cause) in [
        ("sum.c", &b"%PDF-1.7"[..], "sum.c is a PDF, not source code"),
        ("sum.c", b"{\\rtf1\\ansi int main", "sum.c is a rich text document"),
        ("sum.c", &word, "sum.c is a Word or Office file"),
        ("sum.c", PROGRAM, "sum.c is a compiled program"),
        ("sum.c", b"\x01\x02\0\0\x03\x04", "sum.c is a binary file"),
        ("sum.c", b" \r\n", "sum.c is empty"),
        ("sum.h", b"int sum;", "sum.h is a header"),
        ("sum.exe", b"MZ\x90\0", "sum.exe is a compiled Windows program"),
        ("sum.rar", b"Rar!\x1a\x07", "sum.rar is a RAR archive"),
        ("sum.zip", &cut_zip[..60], "sum.zip is damaged"),
        ("sum.zip", &locked, "sum/sum.c is locked with a password"),
        ("sum.zip", &bzip2, "sum/sum.c is compressed in an unusual way"),
        ("sum.tar", &cut_tar[..530], "sum.tar is damaged"),
        ("Lab.sln", b"Microsoft", "there is no source code, only Lab.sln"),
    ] {
        let submission = submission_of(&[(name, bytes)]);
        assert!(submission.unreadable.as_ref().unwrap().starts_with(cause), "{submission:?}");
        assert_eq!(submission.flags.len(), 1);
    }
}

#[test]
fn a_source_that_cannot_be_read_beside_one_that_can_is_flagged() {
    let submission = submission_of(&[("sum.c", MAIN), ("new.zip", "PK\x03\x04")]);
    assert_eq!(names(&submission), "sum.c");
    assert!(submission.flags[0].to_string().contains("new.zip is damaged"));
}

#[test]
fn a_program_alone_is_kept_to_be_invoked() {
    let submission = submission_of(&[("bin/sum", PROGRAM)]);
    assert_eq!((submission.unreadable, submission.companions[0].program.as_deref()), (None, Some(PROGRAM)));
}

#[test]
fn a_lone_file_brings_the_headers_that_it_includes_and_nothing_else() {
    let folder = folder_of(&[
        ("lab/sum.c", "#include \"inc/A.h\"\n#include \"../above.h\"\n#include \"link.h\"\nint main() {}"),
        ("lab/inc/a.h", "#include \"b.h\""),
        ("lab/inc/b.h", "#include \"A.h\"\nint b;"),
        ("lab/other.c", MAIN),
        ("above.h", "int above;"),
    ]);
    symlink("../above.h", folder.path().join("lab/link.h")).unwrap();
    assert_eq!(names(&single(&folder.path().join("lab/sum.c")).unwrap()), "inc/A.h inc/b.h sum.c");
}

#[test]
fn links_and_pipes_in_a_tar_are_not_read() {
    let tar = tar_of(&[("a.c", tar::EntryType::Symlink, ""), ("b.c", tar::EntryType::Fifo, "")]);
    let why = submission_of(&[("lab.tar", tar)]).unreadable.unwrap();
    assert!(why.contains("a.c is a link") && why.contains("b.c is a pipe"), "{why}");
}

#[test]
fn a_zip_that_starts_with_a_word_file_is_still_a_zip() {
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    let stored = SimpleFileOptions::default().compression_method(zip::CompressionMethod::Stored);
    for (name, bytes) in [("design.docx", zip_of(&[("[Content_Types].xml", "")])), ("sum.c", MAIN.into())] {
        zip.start_file(name, stored).unwrap();
        zip.write_all(&bytes).unwrap();
    }
    assert_eq!(names(&submission_of(&[("lab.zip", zip.finish().unwrap().into_inner())])), "sum.c");
}

#[test]
fn of_two_entries_with_one_name_the_last_is_read_and_the_student_is_flagged() {
    // The writer refuses a name twice, so the first is renamed in the finished bytes.
    let zip_twice = |folder: &str, first: &str| {
        let zip = zip_of(&[(&format!("{folder}SUM.c"), first), (&format!("{folder}sum.c"), MAIN)]);
        regex::bytes::Regex::new(r"SUM\.c").unwrap().replace_all(&zip, b"sum.c").into_owned()
    };
    let tar_twice = |first| tar_of(&[first, MAIN].map(|text| ("sum.c", tar::EntryType::Regular, text)));
    let download = folder_of(&[("all.zip", zip_twice("ada/", "int old;"))]);
    for submission in [
        submission_of(&[("lab.zip", zip_twice("", "int old;"))]),
        submission_of(&[("lab.zip", zip_of(&[("./sum.c", "int old;"), ("sum.c", MAIN)]))]),
        submission_of(&[("lab.tar", tar_twice("int old;"))]),
        class(&download.path().join("all.zip"), &Options::default()).unwrap().submissions.remove(0),
    ] {
        assert_eq!((names(&submission), &submission.sources[0].text), ("sum.c".into(), &MAIN.into()));
        assert!(submission.flags[0].to_string().contains("sum.c is in its archive more than once"));
    }
    for (name, bytes) in [("lab.zip", zip_twice("", MAIN)), ("lab.tar", tar_twice(MAIN))] {
        assert_eq!(submission_of(&[(name, bytes)]).flags, []);
    }
}
