//! `noughts export schematic` and `noughts export kicad`, as a user runs them.

use std::{
    fs::{self, File},
    path::Path,
    process::Command,
    sync::{Mutex, PoisonError},
    time::{Duration, SystemTime},
};

use crate::support::{CLASSIC, Desk, Run, words};

const BUTTONS: &str = include_str!("../../boards/buttons.toml");
const CLOCKLESS: &str = include_str!("../../crates/board/boards/clockless.toml");
const PERFECT: &str = "perfect: no loss, stall or missed win in 533 games";

#[track_caller]
fn run(desk: &Desk, line: &str, code: i32) -> Run {
    desk.run(&words(line), code)
}

/// A folder with the classic image, and a board's project in `p`.
fn project(board: &str) -> Desk {
    let desk = Desk::with("classic.bin", CLASSIC)
        .and("buttons.toml", BUTTONS)
        .and("odd.toml", odd_names());
    run(&desk, &format!("export kicad --board {board} -o p"), 0);
    desk
}

/// The clockless board, with names that mean something to XML, to KiCad or to a spreadsheet.
fn odd_names() -> String {
    let file = CLOCKLESS
        .replace("format = 1", "format = 1\nname = '../odd <b>'")
        .replace("EQUAL", r"E<&>${Q}\\");
    let file = file.replace("low-current LED", r#"=SUM(A1),\"x\""#).replace("\"4.7k\"", "\"4700\"");
    file.replace("\"table\"", "\"</text><script>\"").replace("SW19", "SW_FIRST")
}

#[test]
fn the_svg_is_black_and_white_and_says_what_the_board_is() {
    for (board, size) in [
        ("clocked", r#"width="420mm" height="297mm""#),
        ("clockless", r#"width="297mm" height="210mm""#),
    ] {
        let svg = run(&Desk::new(), &format!("export schematic --board {board} -o -"), 0).out;
        assert!(
            svg.contains(size) && svg.contains("A reconstruction") && svg.contains("not built")
        );
        let is_grey =
            |rest: &str| ["000\"", "fff\"", "f2f2f2\""].iter().any(|it| rest.starts_with(it));
        assert!(svg.split('#').skip(1).all(is_grey));
    }
}

#[test]
fn the_manuals_schematics_are_those_that_the_command_writes() {
    for board in ["clocked", "clockless", "static"] {
        let path = Path::new(env!("CARGO_MANIFEST_DIR")).join(format!("docs/images/{board}.svg"));
        let svg = run(&Desk::new(), &format!("export schematic --board {board} -o -"), 0).out;
        if std::env::var_os("UPDATE_DOCS").is_some() {
            fs::write(&path, &svg).unwrap();
        }
        assert!(fs::read_to_string(path).unwrap() == svg, "run the tests with UPDATE_DOCS=1");
    }
}

#[test]
fn a_schematic_is_not_written_under_another_formats_name() {
    let desk = Desk::new();
    assert!(run(&desk, "export schematic -o a.pdf", 2).err.contains("ends in .svg"));
    assert!(run(&desk, "export kicad -o -", 2).err.contains("name a folder"));
    assert_eq!(fs::read_dir(desk.path()).unwrap().count(), 0);
}

#[test]
fn the_chip_that_is_asked_for_is_drawn() {
    let svg = run(&Desk::new(), "export schematic --chip 27C040 -o -", 0).out;
    assert!(svg.contains(">27C040<") && svg.contains(">A18<") && !svg.contains("W27C020"));
}

#[test]
fn a_place_off_the_sheet_is_refused_and_a_collision_is_reported() {
    let desk = Desk::with("far.toml", CLOCKLESS.replace("U9 = [33, 42]", "U9 = [33, -1]"));
    assert!(run(&desk, "export schematic --board far.toml -o -", 2).err.contains("from 0 to 999"));
    let desk = desk.and("slip.toml", CLOCKLESS.replace("U10A =", "U10 ="));
    assert!(
        run(&desk, "export schematic --board slip.toml -o -", 0).err.contains("places U10, but")
    );
    let desk = desk.and("close.toml", CLOCKLESS.replace("U9 = [33, 42]", "U9 = [33, 30]"));
    assert!(
        run(&desk, "export schematic --board close.toml -o -", 0).err.contains("would collide")
    );
}

#[test]
fn a_project_comes_straight_back_and_can_be_exported_again() {
    for (board, name) in [("clocked", "clocked"), ("clockless", "clockless"), ("odd.toml", "odd-b")]
    {
        let desk = project(board);
        let verified = run(&desk, &format!("verify classic.bin --board p/{name}.toml"), 0);
        assert!(verified.out.contains(PERFECT) && verified.err.is_empty(), "{}", verified.err);
        // Nothing is added a second time, and nothing moves.
        let again = run(&desk, &format!("export kicad --board p/{name}.toml -o q"), 0);
        assert!(!again.err.contains("warning"), "{}", again.err);
        let new = if board == name { format!("my-{name}") } else { name.to_owned() };
        assert_eq!(desk.text(&format!("p/{name}.csv")), desk.text(&format!("q/{new}.csv")));
    }
}

#[test]
fn the_parts_list_has_decoupling_for_each_ic_and_a_power_inlet() {
    let list = project("clockless").text("p/clockless.csv");
    for row in [
        r#""C2 C3 C4 C5 C6",5,"100nF""#,
        r#""CON1",1,"5V in""#,
        r#""U11",1,"W27C020","Package_DIP:DIP-32_W15.24mm"#,
    ] {
        assert!(list.contains(row), "{row} is not in {list}");
    }
}

#[test]
fn a_value_has_one_row_in_each_list_however_it_is_spelt() {
    let resistors = ["4.7k", "4k7", "4700", "4.7 kΩ", "4k7 1%", "4R7", "4R3"].map(|it| ("R", it));
    let capacitors = ["100nF", "0.1uF", "100n", "100p"].map(|it| ("C", it));
    let mut board = "format = 1\n".to_owned();
    for (number, (prefix, value)) in (1..).zip(resistors.into_iter().chain(capacitors)) {
        board += &format!("[parts.{prefix}{number}]\nvalue = '{value}'\n");
        board += "pins = { 1 = 'A', 2 = 'B' }\n";
    }
    let desk = Desk::with("b.toml", board);
    let wiring = run(&desk, "export wiring --board b.toml -o -", 0).out;
    run(&desk, "export kicad --board b.toml -o p", 0);
    let list = desk.text("p/b.csv");
    for (parts, count, value) in [
        ("R1 R2 R3 R4", 4, "4.7k"),
        ("R5", 1, "4k7 1%"),
        ("R6", 1, "4R7"),
        ("C8 C9 C10", 3, "100nF"),
    ] {
        assert!(wiring.contains(&format!("{count} × {value} ")), "{wiring}");
        assert!(list.contains(&format!(r#""{parts}",{count},"{value}""#)), "{list}");
    }
}

#[test]
fn a_bulk_capacitor_is_no_decoupling_and_has_its_plus_on_the_supply() {
    let desk = Desk::with(
        "b.toml",
        format!("{BUTTONS}[parts.C2]\nvalue = '4.7uF'\npins = {{ 1 = 'GND', 2 = 'VCC' }}\n"),
    );
    run(&desk, "export kicad --board b.toml -o p", 0);
    assert!(desk.text("p/buttons.csv").contains(r#",16,"100nF""#));
    let netlist = desk.text("p/buttons.net");
    let supply = netlist.split("(net ").find(|net| net.contains(r#"(name "+5V")"#)).unwrap();
    assert!(supply.contains(r#"(ref "C2") (pin "1")"#));
}

#[test]
fn a_users_names_stay_text() {
    let desk = project("odd.toml");
    let list = desk.text("p/odd-b.csv");
    assert!(list.contains(r#","'=SUM(A1),""x""","#) && list.contains(r#","'4700","#), "{list}");
    assert!(!desk.text("p/odd-b.kicad_sch").contains("${"));
    let svg = run(&desk, "export schematic --board odd.toml -o -", 0).out;
    assert!(
        svg.contains("&lt;/text&gt;&lt;script&gt;")
            && !svg.contains("<script")
            && !svg.contains("<b>")
    );
}

#[test]
fn a_project_that_has_been_changed_is_not_written_over() {
    let desk = project("clocked");
    run(&desk, "export kicad -o p", 0);
    let desk = desk.and("p/clocked.kicad_sch", "mine");
    fs::remove_file(desk.path().join("p/clocked.csv")).unwrap();
    assert!(run(&desk, "export kicad -o p", 2).err.contains("clocked.kicad_sch is there already"));
    assert!(
        desk.text("p/clocked.kicad_sch") == "mine" && !desk.path().join("p/clocked.csv").exists()
    );
}

#[test]
fn a_netlist_older_than_its_schematic_is_not_passed() {
    let desk = project("clockless");
    let netlist = File::options().append(true).open(desk.path().join("p/clockless.net")).unwrap();
    netlist.set_modified(SystemTime::now() - Duration::from_secs(60)).unwrap();
    for line in [
        "verify classic.bin --board p/clockless.toml",
        "check p/clockless.toml",
        "check p/clockless.net",
    ] {
        assert!(run(&desk, line, 1).out.contains("clockless.kicad_sch was saved after"), "{line}");
    }
    netlist.set_modified(SystemTime::now()).unwrap();
    run(&desk, "verify classic.bin --board p/clockless.toml", 0);
}

/// Has KiCad check a project in `p` and replace its netlist. Returns the report of the check.
fn through_kicad(desk: &Desk, name: &str) -> String {
    // Two Xvfb servers that start together race to create /tmp/.X11-unix, and the loser has no socket.
    static ONE_AT_A_TIME: Mutex<()> = Mutex::new(());
    let _lock = ONE_AT_A_TIME.lock().unwrap_or_else(PoisonError::into_inner);
    let folder = desk.path().join("p");
    fs::remove_file(folder.join(format!("{name}.net"))).unwrap();
    for action in ["run_erc", "netlist"] {
        let mut kicad = Command::new("eeschema_do");
        kicad.args([action, &format!("{name}.kicad_sch"), "."]).current_dir(&folder);
        // KiAuto changes KiCad's settings while it runs, so it gets a home of its own.
        let output = kicad.env("HOME", desk.path()).env_remove("XDG_CONFIG_HOME").output().unwrap();
        assert!(output.status.success(), "{name}: {}", String::from_utf8_lossy(&output.stderr));
    }
    assert!(desk.text(&format!("p/{name}.net")).contains("(tool \"Eeschema"));
    desk.text(&format!("p/{name}.erc"))
}

const CLEAN: &str = "Errors 0  Warnings 0";

#[test]
#[ignore = "needs KiCad 6 and KiAuto's eeschema_do"]
fn kicad_passes_the_static_board_and_its_own_netlist_plays_every_opening() {
    let desk = project("static").and("static.hex", include_bytes!("../../roms/static.hex"));
    assert!(through_kicad(&desk, "static").contains(CLEAN));
    assert!(run(&desk, "verify static.hex --board p/static.toml", 0).out.contains("in 1138 games"));
}

#[test]
#[ignore = "needs KiCad 6 and KiAuto's eeschema_do"]
fn kicad_passes_each_project_and_its_own_netlist_plays_perfectly() {
    for (board, name) in [("clocked", "clocked"), ("clockless", "clockless"), ("odd.toml", "odd-b")]
    {
        let desk = project(board);
        assert!(through_kicad(&desk, name).contains(CLEAN));
        assert!(
            run(&desk, &format!("export schematic --board p/{name}.toml -o -"), 0)
                .out
                .contains("lamp decoder")
        );
        let verified = run(&desk, &format!("verify classic.bin --board p/{name}.toml"), 0);
        assert!(verified.out.contains(PERFECT) && verified.err.is_empty(), "{}", verified.err);
    }

    // A mistake that is made in the schematic comes back too. The last labels are the switches'.
    let desk = project("clockless");
    let mut schematic = desk.text("p/clockless.kicad_sch");
    let digit = |net| schematic.rfind(&format!("(label \"{net}\"")).unwrap() + "(label \"A".len();
    for (at, other) in [(digit("A3"), "5"), (digit("A5"), "3")] {
        schematic.replace_range(at..=at, other);
    }
    let desk = desk.and("p/clockless.kicad_sch", schematic);
    through_kicad(&desk, "clockless");
    assert!(!run(&desk, "verify classic.bin --board p/clockless.toml", 1).out.contains(PERFECT));
}

#[test]
#[ignore = "needs KiCad's standard footprints"]
fn every_footprint_is_in_kicads_libraries_and_has_a_hole_for_each_pin() {
    let extra = "[parts.SW30]\nvalue = 'SPDT'\npins = { 2 = 'P', 3 = 'GND' }\n\
        [parts.SW31]\nvalue = 'DPDT'\npins = { 2 = 'P', 6 = 'GND' }\n\
        [parts.J5]\nvalue = 'header'\npins = { 1 = 'P', 2 = 'VCC', 3 = 'GND' }\n";
    let desk = Desk::with("buttons.toml", format!("{BUTTONS}{extra}"));
    for (board, name) in [("clocked", "clocked"), ("buttons.toml", "buttons")] {
        run(&desk, &format!("export kicad --board {board} -o {name}"), 0);
        let netlist = desk.text(&format!("{name}/{name}.net"));
        for part in netlist.lines().filter(|line| line.contains("(comp ")) {
            let fields: Vec<_> = part.split('"').collect();
            let file = format!(
                "/usr/share/kicad/footprints/{}.kicad_mod",
                fields[5].replace(':', ".pretty/")
            );
            let footprint = fs::read_to_string(&file).expect(part).replace('"', "");
            for node in netlist.split(&format!("(node (ref \"{}\") (pin \"", fields[1])).skip(1) {
                let pin = node.split('"').next().unwrap();
                assert!(footprint.contains(&format!("(pad {pin} thru_hole")), "{part}: pin {pin}");
            }
        }
    }
}

mod shared {
    use super::*;

    #[test]
    #[ignore = "needs ../shared, KiCad 6 and KiAuto's eeschema_do"]
    fn toomeys_board_plays_the_same_games_after_a_trip_through_kicad() {
        let shared = Path::new(env!("CARGO_MANIFEST_DIR")).join("../shared");
        let (board, dump) =
            (shared.join("boards/toomey.toml"), shared.join("dumps/toomey-final-16k.rom"));
        let (desk, [board, dump]) = (Desk::new(), [&board, &dump].map(|it| it.to_str().unwrap()));
        desk.run(&["export", "kicad", "--board", board, "-o", "p"], 0);
        assert!(desk.text("p/toomey.csv").contains(r#""74LS154","Package_DIP:DIP-24_W7.62mm""#));
        assert!(through_kicad(&desk, "toomey").contains(CLEAN));
        let games =
            |board| desk.shell(&format!("noughts verify '{dump}' --board '{board}' --json")).json();
        let [before, after] = [board, "p/toomey.toml"].map(games);
        for key in ["verdict", "human_first", "machine_first"] {
            assert!(!before[key].is_null() && before[key] == after[key], "{key}");
        }
    }
}
