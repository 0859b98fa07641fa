//! Every game through the circuit. The counts come from an independent solver.

use board::Fault;
use chip::{Bus, Wire};
use game::{Address, Player};
use machine::{
    Machine, Rig, Setup, Status,
    verify::{self, Report},
};
use rom::{Encoding, Image, report::Grader};
use table::{
    Strategy,
    grade::{Flaw, Verdict},
};

fn classic() -> Setup {
    Setup::new(Image::from(Strategy::Classic))
}

fn with_fault(fault: &str) -> Report {
    let mut setup = classic();
    setup.faults.push(fault.parse().unwrap());
    verify::all_games(&setup).unwrap()
}

fn at_clock(clock: &str) -> Report {
    let mut setup = classic();
    setup.clock = clock.parse().unwrap();
    verify::all_games(&setup).unwrap()
}

fn rewired(image: &Image, read: impl Fn(&[u8], usize) -> u8) -> Image {
    let bytes: Vec<u8> = (0..Address::COUNT).map(|at| read(image.bytes(), at)).collect();
    Image::new(&bytes)
}

#[test]
fn classic_is_perfect_on_both_boards() {
    for board in Rig::built_in().into_iter().filter(|rig| rig.wheel().is_empty()) {
        let mut setup = classic();
        setup.rig = board;
        let report = verify::all_games(&setup).unwrap();
        let counts: Vec<_> =
            report.image.sides().map(|(_, c)| [c.addresses, c.wins, c.draws]).collect();
        assert_eq!(
            (report.verdict(), counts),
            (Verdict::Perfect, vec![[294, 366, 91], [81, 72, 4]])
        );
    }
}

#[test]
fn a_healthy_circuit_reports_just_what_the_bare_table_does() {
    let tile = Image::from(Strategy::Beatable);
    let one_hot = rewired(&tile, |bytes, at| {
        Encoding::Tile.decode(bytes[at]).map_or(0xFF, |tile| (1u16 << tile.index()) as u8)
    });
    let stuck = rewired(&tile, |bytes, at| bytes[at & !8]);
    for (image, encoding) in
        [(tile, Encoding::Tile), (stuck, Encoding::Tile), (one_hot, Encoding::OneHot)]
    {
        for board in Rig::built_in() {
            let grader =
                Grader { layout: board.layout(encoding).ok(), ..Grader::new(&image, encoding) };
            let mut hardware = classic();
            hardware.rig = board.clone();
            assert_eq!(
                verify::examine(&hardware, &grader).unwrap().image,
                grader.on_table(),
                "{board}"
            );
        }
    }
}

#[test]
fn a_held_address_line_plays_like_a_dump_with_that_line_stuck() {
    let report = with_fault("A6=0");
    let stuck = rewired(&Image::from(Strategy::Classic), |bytes, at| bytes[at & !64]);
    let bare = Grader::new(&stuck, Encoding::Tile).on_table();
    assert_eq!(report.image.sides().collect::<Vec<_>>(), bare.sides().collect::<Vec<_>>());
    let texts: Vec<_> = report.image.findings.iter().map(ToString::to_string).collect();
    assert!(
        texts
            .iter()
            .any(|text| text.contains("With A6 held low, the EPROM sees address 8193, not 8257."))
    );
}

#[test]
fn no_held_net_gets_a_byte_or_the_dump_blamed() {
    for board in Rig::built_in() {
        let image = Image::from(&Strategy::Classic.table_for(board.wheel()));
        let mut setup = Setup::on(board, image);
        let netlist = setup.sound_netlist().clone();
        for (net, high) in netlist.nets().flat_map(|net| [(net, false), (net, true)]) {
            setup.faults = vec![Fault::held(netlist.name(net), high)];
            let report = verify::all_games(&setup).unwrap();
            assert_eq!(
                (report.image.faults().count(), report.image.diagnosis.len()),
                (0, 0),
                "{:?}",
                setup.faults
            );
            assert_eq!(report.image.hints.is_empty(), report.image.moves == Verdict::Perfect);
        }
    }
}

#[test]
fn the_board_plays_at_11_mhz_and_names_the_broken_rule_at_12() {
    assert_eq!(at_clock("11MHz").verdict(), Verdict::Perfect);
    let report = at_clock("12MHz");
    assert_eq!((report.verdict(), report.image.faults().count()), (Verdict::Faulty, 0));
    assert_eq!((report.image.findings[0].kind, report.image.diagnosis.len()), (Flaw::Stall, 0));
    let text = report.image.findings[0].to_string();
    assert!(text.contains("timing rule") && text.contains("U12"), "{text}");
}

#[test]
fn every_finding_under_too_fast_a_clock_names_the_timing_rule() {
    for clock in ["19MHz", "30MHz", "50MHz", "1GHz"] {
        let findings = at_clock(clock).image.findings;
        assert!(!findings.is_empty());
        assert!(findings.iter().all(|it| it.to_string().contains("timing rule")), "{clock}");
    }
}

#[test]
fn no_clock_that_breaks_a_timing_rule_is_called_perfect() {
    let fastest = machine::clock_limit(&Rig::default(), Default::default()).hertz();
    assert_eq!(at_clock(&fastest.to_string()).verdict(), Verdict::Perfect);
    for hertz in [fastest + 10_000, 13_000_000, 20_000_000, 100_000_000, 1_000_000_000] {
        let report = at_clock(&hertz.to_string());
        assert_eq!(
            (report.verdict(), report.image.faults().count()),
            (Verdict::Faulty, 0),
            "{hertz}"
        );
    }
}

#[test]
fn a_stall_replays_on_a_new_machine() {
    let report = with_fault("D2=1");
    let stalls: Vec<_> =
        report.image.findings.iter().filter(|found| found.kind == Flaw::Stall).collect();
    assert!(stalls.iter().any(|found| found.first == Player::Machine));
    for finding in stalls {
        let mut setup = classic();
        (setup.first, setup.faults) = (finding.first, vec![Fault::held("D2", true)]);
        let mut machine = Machine::new(&setup).unwrap();
        machine.run();
        for &tile in &finding.moves {
            machine.play(tile).unwrap();
            machine.run();
        }
        assert_eq!(
            (machine.status(), machine.discs()),
            (Status::Stalled, finding.position.address())
        );
    }
}

#[test]
fn an_unknown_net_is_an_error() {
    let mut setup = classic();
    setup.faults.push(Fault::held("A18", true));
    assert!(verify::all_games(&setup).unwrap_err().to_string().contains("A18"));
}

#[test]
fn a_diagnosis_names_the_pin_that_the_netlist_wires_to_that_line() {
    let (image, netlist) = (Image::from(Strategy::Classic), classic().sound_netlist().clone());
    let eprom = netlist.parts().iter().find(|part| part.reference() == "U11").unwrap();
    let check = |damaged: Image, bus, line: usize| {
        let wire = Wire::Net(netlist.bus(bus)[line]);
        let (pin, _) = eprom.pins().find(|&(_, to)| to == wire).unwrap();
        let report =
            Grader { reference: Some(&image), ..Grader::new(&damaged, Encoding::Tile) }.on_table();
        assert_eq!(report.diagnosis[0].pins[0], pin.number());
    };
    for line in 0..18 {
        check(rewired(&image, |bytes, at| bytes[at | 1 << line]), Bus::Address, line);
    }
    for line in 0..8 {
        check(rewired(&image, |bytes, at| bytes[at] | 1 << line), Bus::Socket, line);
    }
}
