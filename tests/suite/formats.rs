//! Our files in other people's tools, and theirs in ours.

#![cfg(unix)]

use crate::support::{CLASSIC, Desk};

/// The classic image, which is mostly erased, and one in which every address line matters.
fn images() -> [Vec<u8>; 2] {
    let dense = (0..1u32 << 18).map(|address| (address.wrapping_mul(0x9E37_79B1) >> 24) as u8);
    [CLASSIC.to_vec(), dense.collect()]
}

/// Runs shell commands that take each image from `in.bin` to `out.bin`, and checks that it arrives
/// unchanged and without complaint.
#[track_caller]
fn survives(commands: &[&str]) {
    for image in images() {
        let desk = Desk::with("in.bin", &image);
        for command in commands {
            let run = desk.shell(command);
            assert!(run.code == Some(0) && !run.err.contains("warning"), "{command}: {}", run.err);
        }
        assert!(desk.bytes("out.bin") == image, "{commands:?}");
    }
}

#[test]
#[ignore = "needs srec_cat"]
fn we_read_what_srec_cat_writes() {
    for form in [
        "-intel",
        "-intel -address-length=3",
        "-intel -output-block-size=255 -execution-start-address=0",
        "-intel -crlf",
        "-motorola",
        "-motorola -address-length=4 -execution-start-address=0",
        // So many records need the wider count, S6.
        "-motorola -output-block-size=2",
        "-vmem 8",
    ] {
        for filter in ["", "-unfill 0xFF 1"] {
            let write = format!("srec_cat in.bin -binary {filter} -o theirs {form}");
            survives(&[&write, "noughts convert theirs -o out.bin"]);
        }
    }
}

#[test]
#[ignore = "needs srec_cat"]
fn srec_cat_reads_what_we_write() {
    for (ours, theirs) in
        [("ihex", "-intel"), ("srec", "-motorola"), ("memh", "-vmem"), ("logisim", "-logisim")]
    {
        survives(&[
            &format!("noughts convert in.bin --format {ours} -o ours"),
            &format!("srec_cat ours {theirs} -o out.bin -binary"),
        ]);
    }
}

#[test]
#[ignore = "needs objcopy"]
fn we_read_what_objcopy_writes() {
    for form in ["ihex", "srec", "srec --srec-forceS3", "verilog"] {
        let write = format!("objcopy -I binary -O {form} in.bin theirs");
        survives(&[&write, "noughts convert theirs -o out.bin"]);
    }
}

#[test]
#[ignore = "needs objcopy"]
fn objcopy_reads_what_we_write() {
    for format in ["ihex", "srec"] {
        survives(&[
            &format!("noughts convert in.bin --format {format} -o ours"),
            &format!("objcopy -I {format} -O binary ours out.bin"),
        ]);
    }
}

#[track_caller]
fn we_read(commands: &[&str]) {
    for command in commands {
        survives(&[&format!("{command} in.bin > theirs"), "noughts convert theirs -o out.bin"]);
    }
}

/// Checks that what a command makes of each image is refused for this cause.
#[track_caller]
fn we_refuse(command: &str, cause: &str) {
    for image in images() {
        let run = Desk::with("in.bin", image).shell(&format!("{command} | noughts verify -"));
        assert!(run.code == Some(2) && run.err.contains(cause), "{command}: {}", run.err);
    }
}

#[test]
#[ignore = "needs xxd"]
fn we_read_what_xxd_writes() {
    we_read(&["xxd", "xxd -a", "xxd -u -g 1", "xxd -d", "xxd -c 7", "xxd -c 256", "xxd -i"]);
    we_read(&["xxd -i <"]);
    we_refuse("xxd -e in.bin", "order of the bytes");
}

#[test]
#[ignore = "needs xxd"]
fn xxd_reads_what_we_write() {
    survives(&["noughts convert in.bin -o ours.lst", "xxd -r ours.lst out.bin"]);
}

#[test]
#[ignore = "needs hexdump"]
fn we_read_what_hexdump_writes() {
    we_read(&["hexdump -C", "hexdump -C -v"]);
    we_refuse("hexdump in.bin", "order of the bytes");
    we_refuse("hexdump -b in.bin", "not a byte");
}

#[test]
#[ignore = "needs GNU od"]
fn we_read_what_od_writes() {
    we_read(&["od -A x -t x1", "od -A x -t x1z -v", "od -t x1", "od -A d -t x1z", "od -t x1 -w8"]);
    we_refuse("od -x in.bin", "order of the bytes");
    we_refuse("od in.bin", "order of the bytes");
    we_refuse("od -t u1 in.bin", "not a byte");
}

#[test]
#[ignore = "needs cc"]
fn cc_reads_what_we_write() {
    let main = "int main(void) { return fwrite(rom, sizeof rom, 1, stdout) != 1; }";
    survives(&[
        "noughts convert in.bin -o rom.h",
        &format!(
            "echo '{main}' | cc -Wall -Werror -include stdio.h -include rom.h -x c - -o print"
        ),
        "./print > out.bin",
    ]);
}

#[test]
#[ignore = "needs srec_cat"]
fn another_tools_format_is_refused_until_srec_cat_has_converted_it() {
    // Paper tape has addresses of 16 bits.
    let start = &CLASSIC[..0x8000];
    for flag in ["-mif", "-ti-txt", "-mos-technologies"] {
        let desk = Desk::with("in.bin", start);
        let said =
            desk.shell(&format!("srec_cat in.bin -binary -o FILE {flag}; noughts verify FILE"));
        assert_eq!(said.code, Some(2), "{flag}: {}", said.out);
        let run = desk.shell(&format!(
            "srec_cat FILE {flag} -o rom.hex -intel; noughts convert rom.hex -o out.bin"
        ));
        assert!(run.code == Some(0) && desk.bytes("out.bin").starts_with(start), "{}", run.err);
    }
}

#[test]
#[ignore = "needs srec_cat"]
fn we_read_the_array_and_the_listing_of_srec_cat() {
    for form in ["-c-array", "-c-array -decimal-style", "-hex-dump"] {
        let write = format!("srec_cat in.bin -binary -o theirs {form}");
        survives(&[&write, "noughts convert theirs -o out.bin"]);
    }
}
