//! `caddie count`

use insta::assert_snapshot;

use crate::support::{Folder, Run};

#[test]
fn counts_in_every_format_without_a_compiler() {
    let folder = Folder::connect_four();
    folder.write("golf/connect-four/entries/wide.rs", "\u{feff}'é'\r\n'😀'\r\n");
    for format in ["text", "json", "markdown"] {
        let run = Run::of(
            folder.command(&format!("count --format {format}")).env("RUSTC", "no-such-rustc"),
        );
        assert_snapshot!(format, run.exits(0).stdout);
    }
}

#[test]
fn a_file_that_cannot_be_counted_is_a_finding() {
    let folder = Folder::connect_four();
    folder.write("golf/connect-four/entries/latin.rs", b"\xe9");
    folder.run("count").exits(1).says("latin.rs: refused: the file is not UTF-8").says("bitboard");
}
