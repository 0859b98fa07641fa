//! What a command writes destroys nothing else: not its input, a log, or half of a folder.

#![cfg(unix)]

use std::fs;

use crate::support::{self, CLASSIC, Desk, words};

fn two_banks() -> Vec<u8> {
    [&[7; 1 << 18], CLASSIC].concat()
}

#[test]
fn no_output_replaces_an_input_by_any_name() {
    for (input, command) in [
        ("a", "trace 7 --rom a --bank 1 --vcd a"),
        ("a", "trace 7 --rom - --bank 1 --vcd a < a"),
        ("a", "trace 7 --rom /dev/stdin --bank 1 --vcd ./a < a"),
        ("a", "trace 7 --rom soft --bank 1 --vcd a"),
        ("a", "trace 7 --rom a --bank 1 --vcd soft"),
        ("a", "trace 7 --rom a --bank 1 --vcd hard"),
        ("a.bin", "convert a.bin --bank 0 -o a.bin"),
        ("a.bin", "convert - --bank 1 -o a.bin < a.bin"),
        ("a.svg", "chart X7,4 --rom a.svg --bank 1 -o a.svg"),
        ("index.html", "chart --all --rom index.html --bank 1 -o ."),
        ("rom.mem", "export verilog --rom rom.mem --bank 1 -o ."),
        ("board.v", "export verilog --rom hard --bank 1 -o ."),
    ] {
        let desk = Desk::with(input, two_banks());
        let run = desk.shell(&format!("ln {input} hard; ln -s {input} soft; noughts {command}"));
        assert!(run.code == Some(2) && run.err.contains("would lose"), "{command}: {}", run.err);
        assert!(desk.bytes(input) == two_banks(), "{command}");
        assert_eq!(fs::read_dir(desk.path()).unwrap().count(), 3, "{command}");
    }
}

#[test]
fn an_input_is_replaced_only_by_the_same_image() {
    let desk = Desk::with("a.rom", CLASSIC).and("long.bin", [CLASSIC, b"tail"].concat());
    desk.run(&words("trace 7 --rom a.rom --vcd a.rom"), 2);
    desk.run(&words("convert long.bin -o long.bin"), 2);
    desk.run(&words("convert a.rom --format ihex -o a.rom"), 0);
    assert!(desk.bytes("a.rom") == include_bytes!("../../roms/classic.hex"));
    assert_eq!(desk.shell("noughts convert - --format bin -o a.rom < a.rom").code, Some(0));
    assert!(desk.bytes("a.rom") == CLASSIC);
    desk.run(&words("export verilog -o game"), 0);
    desk.run(&words("export verilog -o game --rom game/rom.mem 7 4"), 0);
}

#[test]
fn a_set_of_files_is_written_all_or_not_at_all() {
    for (command, first, blocked) in
        [("export verilog", "game.v", "rom.mem"), ("chart --all", "X1,2.svg", "index.html")]
    {
        let desk = Desk::with(first, "old");
        fs::create_dir(desk.path().join(blocked)).unwrap();
        assert!(desk.run(&words(&format!("{command} -o .")), 2).err.contains(blocked));
        assert_eq!(desk.text(first), "old");
        assert_eq!(fs::read_dir(desk.path()).unwrap().count(), 2);

        fs::remove_dir(desk.path().join(blocked)).unwrap();
        desk.run(&words(&format!("{command} -o .")), 0);
        assert_ne!(desk.text(first), "old");
        assert!(!desk.shell("ls -A").out.contains(".noughts-"));
    }
}

#[test]
fn a_failed_export_leaves_no_folder() {
    let desk = Desk::new();
    // With the signal ignored, passing the size limit fails the write as a full disk would.
    let run = desk.shell("trap '' XFSZ; ulimit -f 64; noughts export verilog -o new/game");
    assert!(run.code == Some(2) && run.err.contains("rom.mem"), "{}", run.err);
    assert_eq!(fs::read_dir(desk.path()).unwrap().count(), 0);
}

#[cfg(target_os = "linux")]
#[test]
fn an_open_stream_is_added_to() {
    let hex = include_str!("../../roms/classic.hex");
    for (name, number) in [
        ("/dev/stdout", 1),
        ("/dev/stderr", 2),
        ("/dev/fd/1", 1),
        ("/dev/fd/3", 3),
        ("/proc/self/fd/7", 7),
        ("link", 4),
    ] {
        let desk = Desk::with("log", "before\n");
        let build = format!("noughts build --format ihex -o {name}");
        desk.shell(&format!("ln -s /dev/fd/4 link; {build} {number}>>log"));
        assert!(desk.text("log").starts_with(&format!("before\n{hex}")), "{name}");
    }
    let desk = Desk::new();
    desk.shell("(echo before; noughts build --format ihex -o /dev/stdout; echo after) >log");
    assert!(desk.text("log") == format!("before\n{hex}after\n"));
}

#[cfg(target_os = "linux")]
#[test]
fn a_stream_that_is_open_for_reading_is_not_written() {
    let desk = Desk::with("log", "before");
    assert_eq!(desk.shell("noughts build --format ihex -o /dev/fd/3 3<log").code, Some(2));
    assert_eq!(desk.text("log"), "before");
}

#[test]
fn a_file_that_people_edit_is_replaced_only_with_force() {
    let desk = Desk::new();
    for (command, file) in [
        ("export board -o mine.toml", "mine.toml"),
        ("export kicad --board clockless -o project", "project/clockless.kicad_sch"),
        ("import project/clockless.net -o imported.toml", "imported.toml"),
        ("worksheet -o handouts", "handouts/answers.html"),
    ] {
        let run = |more: &str, code| desk.run(&support::words(&format!("{command} {more}")), code);
        run("", 0);
        run("", 0);
        let (fresh, edited) = (desk.text(file), desk.text(file) + "\n");
        std::fs::write(desk.path().join(file), &edited).unwrap();
        assert!(run("", 2).err.contains("--force"), "{command}");
        assert_eq!(desk.text(file), edited);
        run("--force", 0);
        assert_eq!(desk.text(file), fresh);
    }
    let board = desk.text("mine.toml");
    desk.run(&["build", "--format", "bin", "-o", "mine.toml"], 2);
    desk.run(&["trace", "--vcd", "mine.toml"], 2);
    assert_eq!(desk.text("mine.toml"), board);
}

#[test]
fn a_handout_names_its_file_and_not_the_folder() {
    let desk = Desk::with("mine.bin", support::CLASSIC);
    let (folder, path) =
        (desk.path().file_name().unwrap().to_str().unwrap(), desk.path().join("mine.bin"));
    desk.run(&["chart", "--all", "-o", "charts", "--rom", path.to_str().unwrap()], 0);
    for page in ["charts/index.html", "charts/X7,4.svg"].map(|name| desk.text(name)) {
        assert!(page.contains("mine.bin") && !page.contains(folder));
    }
}
