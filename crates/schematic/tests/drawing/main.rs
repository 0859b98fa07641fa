//! Sheets, read as a person would read them: by where the wires go and what the labels say.

mod random;
mod reading;
mod spacing;

use std::{collections::BTreeSet, fs, path::Path};

use board::{Board, ListedPart, Listing, Sort, Starter};
use chip::Wire;
use schematic::Sheet;

const CLOCKLESS: &str = include_str!("../../../board/boards/clockless.toml");

fn read(text: &str) -> Board {
    Board::read("test", text.as_bytes(), |_| Err(String::new()))
        .unwrap_or_else(|error| panic!("{error} in\n{text}"))
}

/// Draws a board, and checks that the drawing is tidy and has just the board's connections.
fn draw(listing: &Listing) -> Sheet {
    let sheet = Sheet::of(listing.clone());
    spacing::check(&sheet);
    let own = |net: BTreeSet<(usize, String)>| {
        net.into_iter().filter(|pin| pin.0 < listing.parts.len()).collect()
    };
    let joined = |net: &BTreeSet<_>| net.len() > 1;
    let drawn: BTreeSet<BTreeSet<_>> =
        reading::nets(&sheet).into_iter().map(|net| own(net.pins)).filter(joined).collect();
    let mut listed = vec![BTreeSet::new(); listing.nets.len()];
    for (index, part) in listing.parts.iter().enumerate() {
        part.pins.iter().for_each(|(pin, net)| _ = listed[*net].insert((index, pin.clone())));
    }
    assert_eq!(drawn, listed.into_iter().filter(joined).collect());
    sheet
}

#[test]
fn each_built_in_sheet_reads_back_as_the_netlist_that_is_simulated() {
    for (name, has_adapter) in
        Board::BUILT_IN.into_iter().flat_map(|name| [(name, false), (name, true)])
    {
        let board = Board::built_in(name).unwrap();
        let sheet = draw(&board.listing(has_adapter));
        assert_eq!(sheet.warning, None);

        let (netlist, nets) = (&board.netlist(has_adapter, &[]).unwrap(), reading::nets(&sheet));
        for part in netlist.parts() {
            let index = sheet
                .contents
                .parts
                .iter()
                .position(|it| it.reference == part.reference())
                .unwrap();
            for (pin, wire) in part.pins().filter(|(pin, _)| pin.role() != chip::Role::Analogue) {
                let drawn =
                    nets.iter().find(|net| net.pins.contains(&(index, pin.number().to_string())));
                let expected = match wire {
                    Wire::Net(net) => Some(netlist.name(net)),
                    Wire::Supply => Some("+5V"),
                    Wire::Ground => Some("GND"),
                    Wire::Open => None,
                };
                let name = drawn.and_then(|net| net.name.as_deref());
                assert_eq!(
                    name,
                    expected,
                    "{}: {} pin {}",
                    board.name(),
                    part.reference(),
                    pin.number()
                );
            }
        }
    }
}

#[test]
fn the_built_in_sheets_run_from_the_discs_to_the_lamps_and_fit_their_paper() {
    for (name, paper) in [("clocked", "A3"), ("clockless", "A4"), ("static", "A3")] {
        let board = Board::built_in(name).unwrap();
        let sheet = Sheet::of(board.listing(false));
        let x =
            |name| sheet.figures.iter().find(|it| it.reference.text == name).unwrap().body().min[0];
        let sensor = if name == "static" { "HX1" } else { "SW1" };
        assert!([sensor, "U11", "U13", "LED1"].map(x).is_sorted());
        assert_eq!(sheet.paper(), paper);
        // The Hall sensors are wired one by one, with no place for a value.
        for bus in sheet.buses.iter().filter(|bus| !bus.vectors.starts_with("/SX")) {
            assert!(
                bus.readout.is_some() && bus.caption.is_some() != bus.lines.is_empty(),
                "{name}: {}",
                bus.vectors
            );
        }
    }
}

#[test]
fn a_board_with_no_placement_is_drawn_from_left_to_right() {
    for name in Board::BUILT_IN {
        let board = Board::built_in(name).unwrap();
        let sheet = draw(&Listing { placement: Vec::new(), ..board.listing(false) });
        let x =
            |name| sheet.figures.iter().find(|it| it.reference.text == name).unwrap().body().min[0];
        let sensor = if name == "static" { "HX1" } else { "SW1" };
        assert!([sensor, "U11", "U13", "LED1"].map(x).is_sorted(), "{name}");
    }
    assert_eq!(
        draw(&read(include_str!("../../../../boards/buttons.toml")).listing(false)).paper(),
        "A3"
    );
}

#[test]
fn every_memory_fits_the_built_in_placement() {
    for name in Board::BUILT_IN {
        let board = Board::built_in(name).unwrap();
        for chip in ["27C040", "27C010", "SST39SF020A"] {
            assert_eq!(
                draw(&board.with_chip(chip).unwrap().listing(false)).warning,
                None,
                "{chip}"
            );
        }
    }
}

#[test]
fn a_placement_that_collides_is_set_aside_with_a_warning() {
    let sheet = draw(&read(&CLOCKLESS.replace("U9 = [33, 42]", "U9 = [33, 30]")).listing(false));
    assert!(sheet.warning.unwrap().contains("[sheet]"));
}

#[test]
fn a_part_that_the_placement_does_not_name_is_fitted_in() {
    let extra = "[parts.U20]\nvalue = \"74HC14\"\npins = { 1A = \"EQUAL\", 1Y = \"UNEQUAL\" }\nunused = \"GND\"\n";
    let sheet = draw(&read(&format!("{CLOCKLESS}{extra}")).listing(false));
    assert_eq!(sheet.warning, None);
    assert_eq!(sheet.figures.iter().filter(|it| it.reference.text.starts_with("U20")).count(), 7);
}

#[test]
fn decoupling_is_added_unless_the_board_has_a_small_capacitor_across_the_supply() {
    for (value, is_bulk) in [("4u7", true), ("4,7 uF", true), ("1000nF", true), ("0,1uF", false)] {
        let mut listing = read(CLOCKLESS).listing(false);
        let rail = |level| listing.nets.iter().position(|net| net.rail == Some(level)).unwrap();
        listing.parts.push(ListedPart {
            reference: "C1".to_owned(),
            value: value.to_owned(),
            sort: Sort::Capacitor,
            pins: vec![("1".to_owned(), rail(true)), ("2".to_owned(), rail(false))],
            ..ListedPart::default()
        });
        assert_eq!(schematic::wiring_list(listing).contains("100nF"), is_bulk, "{value}");
    }
}

#[test]
fn a_board_with_nothing_wired_gets_an_empty_page() {
    let sheet = draw(&read("format = 1\n[parts.R1]\nvalue = '10k'\n").listing(false));
    assert_eq!(sheet.paper(), "A4");
    assert!(!sheet.svg().contains("NaN"));
}

mod shared {
    use super::*;

    #[test]
    #[ignore = "needs ../shared"]
    fn other_peoples_boards_read_back() {
        let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../../shared/boards");
        let file = |name: &str| fs::read(folder.join(name)).unwrap();
        let toomey = Board::read("toomey", &file("toomey.toml"), |name| Ok(file(name))).unwrap();
        assert_eq!(draw(&toomey.listing(false)).paper(), "A3");
        for name in ["kicad9.net", "kicad8.kicad_pcb", "kicad5.net"] {
            let starter = Starter::new(name, &file(name)).unwrap();
            draw(
                &Board::read(name, starter.text.as_bytes(), |_| Ok(file(name)))
                    .unwrap()
                    .listing(false),
            );
        }
    }
}
