//! Games on the circuit. The totals come from an independent solver.

use chip::{Rule, SpeedGrade};
use game::{Address, Ending, Player, Tile};
use machine::{Hand, IllegalMove, Lamp, Machine, Rig, Setup, Status};
use rom::{Encoding, Image};
use table::Strategy;

fn setup(change: impl FnOnce(&mut Setup)) -> Setup {
    let mut setup = Setup::new(Image::from(Strategy::Classic));
    change(&mut setup);
    setup
}

fn faulty(fault: &str) -> Setup {
    setup(|s| s.faults = vec![fault.parse().unwrap()])
}

fn tile(number: u8) -> Tile {
    Tile::new(number).unwrap()
}

fn address(value: u32) -> Address {
    Address::new(value).unwrap()
}

fn play(setup: &Setup, tiles: &[u8]) -> Machine {
    let mut machine = Machine::new(setup).unwrap();
    machine.run();
    for &number in tiles {
        machine.play(tile(number)).unwrap();
        machine.run();
    }
    machine
}

/// Each lookup's address, byte and tile.
fn lookups(machine: &Machine) -> Vec<(Option<u32>, Option<u8>, Option<u8>)> {
    let all = machine.lookups().iter();
    all.map(|l| (l.address, l.byte, l.lamp.tile().map(Tile::number))).collect()
}

/// Adds the machine's wins, draws and losses in every game that can follow.
fn play_on(machine: &Machine, totals: &mut [u32; 3]) {
    assert_eq!(machine.circuit().violations(), []);
    match machine.status() {
        Status::Over(Ending::Won(Player::Machine)) => totals[0] += 1,
        Status::Over(Ending::Draw) => totals[1] += 1,
        Status::Over(Ending::Won(Player::Human)) => totals[2] += 1,
        Status::HumanToMove => {
            for tile in machine.discs().position().unwrap().free().iter() {
                let mut next = machine.clone();
                next.play(tile).unwrap();
                next.run();
                play_on(&next, totals);
            }
        }
        other => panic!("{other:?}: {:?}", machine.stall_reason()),
    }
}

#[test]
fn all_533_games_give_the_solvers_totals_on_both_boards() {
    for (board, clock) in [
        (Rig::default(), "1MHz"),
        (Rig::default(), "11MHz"),
        ("clockless".parse::<Rig>().unwrap(), "1MHz"),
    ] {
        for (first, expected) in [(Player::Human, [366, 91, 0]), (Player::Machine, [72, 4, 0])] {
            let setup = setup(|s| {
                (s.rig, s.first, s.clock) = (board.clone(), first, clock.parse().unwrap())
            });
            let mut totals = [0; 3];
            play_on(&play(&setup, &[]), &mut totals);
            assert_eq!(totals, expected, "{board} at {clock}, {first} first");
        }
    }
}

#[test]
fn the_published_game_takes_twelve_cycles() {
    let machine = play(&setup(|_| {}), &[7, 4]);
    assert_eq!(lookups(&machine), [(Some(64), Some(5), Some(5)), (Some(8264), Some(1), Some(1))]);
    assert_eq!((machine.circuit().cycle(), machine.human_moves()), (12, vec![tile(7), tile(4)]));
}

#[test]
fn unsettled_data_at_12_mhz_is_reported_and_not_played() {
    let machine = play(&setup(|s| s.clock = "12MHz".parse().unwrap()), &[7]);
    assert_eq!(
        (machine.status(), lookups(&machine)),
        (Status::Stalled, vec![(Some(64), Some(5), None)])
    );
    assert_eq!(machine.circuit().violations()[0].rule, Rule::Setup);
    assert!(machine.stall_reason().unwrap().contains("U12 (reply register) broke its 20 ns setup"));
}

#[test]
fn every_clock_past_the_limit_breaks_a_rule_that_the_stall_names() {
    for tenths in (115..700).chain([1000, 3333, 10_000]) {
        let clock = chip::Frequency::from_hertz(tenths * 100_000).unwrap();
        let reason = play(&setup(|s| s.clock = clock), &[7]).stall_reason();
        assert!(reason.as_ref().is_some_and(|it| it.contains("broke its")), "{clock}: {reason:?}");
    }
}

#[test]
fn a_net_that_is_held_and_let_go_at_once_costs_no_time() {
    for board in Rig::built_in() {
        let start = play(&setup(|s| s.rig = board), &[]);
        let nets = start.circuit().netlist().nets();
        for (net, high) in nets.flat_map(|net| [(net, false), (net, true)]) {
            let mut machine = start.clone();
            machine.hold(net, Some(high));
            machine.hold(net, None);
            machine.run();
            machine.play(tile(7)).unwrap();
            machine.run();
            assert_eq!(machine.lookups().len(), 1);
            assert!(machine.circuit().now().nanos() < 10_000.0, "{}", machine.circuit().now());
        }
    }
}

#[test]
fn the_fastest_clock_is_the_one_worked_out_on_paper() {
    // -12: two cycles cover 35 + 120 + 20 ns. -70: three cover 32 + 41 + 40 + 70 + 20 ns.
    assert_eq!(machine::clock_limit(&Rig::default(), SpeedGrade::Ns120).to_string(), "11.42 MHz");
    assert_eq!(machine::clock_limit(&Rig::default(), SpeedGrade::Ns70).to_string(), "14.77 MHz");
}

#[test]
fn a_held_address_line_changes_what_the_eprom_sees() {
    let machine = play(&faulty("A6=0"), &[7, 4]);
    assert_eq!(lookups(&machine), [(Some(0), Some(5), Some(5)), (Some(8200), Some(1), Some(1))]);
}

#[test]
fn the_move_comes_from_the_lamp_pins_and_not_from_the_byte() {
    assert_eq!(lookups(&play(&faulty("R2=0"), &[7])), [(Some(64), Some(5), Some(1))]);
    let machine = play(&faulty("/Y3=0"), &[7]);
    assert!(matches!(machine.lookups()[0].lamp, Lamp::Several(_)));
    assert_eq!(
        machine.stall_reason().unwrap(),
        "Address 64 holds 05, yet lamps 3 and 5 are all lit. /Y3 is held low."
    );
}

#[test]
fn the_byte_at_8264_decides_the_move() {
    let with = |byte| play(&setup(|s| s.image.set(address(8264).index(), byte)), &[7, 4]);
    assert_eq!(lookups(&with(0x03))[1], (Some(8264), Some(3), Some(3)));
    assert_eq!(
        with(0x07).stall_reason().unwrap(),
        "Address 8264 holds 07, so the lamp lights tile 7, which is taken."
    );
    assert_eq!(
        with(0xFF).stall_reason().unwrap(),
        "Address 8264 holds FF, as an erased cell does, so no lamp is lit."
    );
}

#[test]
fn any_held_net_ends_in_a_move_or_an_explained_stall() {
    for board in Rig::built_in() {
        let netlist = setup(|s| s.rig = board.clone()).sound_netlist().clone();
        for (net, level) in netlist.nets().flat_map(|net| [(net, 0), (net, 1)]) {
            let mut setup = faulty(&format!("{}={level}", netlist.name(net)));
            setup.rig = board.clone();
            let machine = play(&setup, &[7]);
            let explained =
                machine.stall_reason().is_some_and(|why| why.contains(netlist.name(net)));
            assert!(explained || machine.status() == Status::HumanToMove, "{:?}", setup.faults);
        }
    }
}

#[test]
fn a_stalled_machine_carries_on_once_it_is_mended() {
    for board in Rig::built_in() {
        let mut machine =
            play(&setup(|s| (s.rig, s.faults) = (board, vec!["D3=1".parse().unwrap()])), &[7]);
        assert_eq!(machine.play(tile(4)), Err(IllegalMove::Stalled));
        machine.hold(machine.circuit().netlist().find("D3").unwrap(), None);
        machine.run();
        assert_eq!(lookups(&machine), [(Some(64), Some(5), Some(5))]);
    }
}

#[test]
fn a_one_hot_image_plays_through_the_adapter() {
    let mut setup = setup(|s| s.encoding = Encoding::OneHot);
    setup.image.set(address(64).index(), 0x10);
    let lookup = play(&setup, &[7]).lookups()[0];
    assert_eq!((lookup.byte, lookup.bus, lookup.lamp), (Some(0x10), Some(5), Lamp::Lit(tile(5))));
}

#[test]
fn a_manual_hand_may_put_the_o_only_on_the_lit_tile() {
    let mut machine = play(&setup(|_| {}), &[]);
    machine.set_hand(Hand::Manual);
    machine.play(tile(7)).unwrap();
    machine.run();
    assert_eq!(machine.play(tile(1)), Err(IllegalMove::NotLit(tile(5))));
    machine.play(tile(5)).unwrap();
    assert_eq!((machine.discs(), machine.status()), (address(8256), Status::HumanToMove));
}

#[test]
fn a_taken_tile_and_a_finished_game_refuse_a_disc() {
    let refusal =
        |tiles, next| play(&setup(|_| {}), tiles).play(tile(next)).unwrap_err().to_string();
    assert_eq!(refusal(&[7], 5), "tile 5 is taken: it holds an O");
    assert_eq!(refusal(&[7, 4, 2], 3), "the game is over");
}

#[test]
fn any_pattern_can_be_looked_up_but_is_no_game() {
    let mut machine = play(&setup(|s| s.image.set(address(0x203).index(), 9)), &[7]);
    machine.set_discs(address(0x203));
    machine.run();
    assert_eq!(lookups(&machine), [(Some(0x203), Some(9), Some(9))]);
    assert_eq!(machine.play(tile(9)), Err(IllegalMove::NoGame));
}

#[test]
fn every_net_is_in_exactly_one_signal() {
    for (board, encoding) in
        Rig::built_in().iter().flat_map(|b| [(b, Encoding::Tile), (b, Encoding::OneHot)])
    {
        let netlist =
            setup(|s| (s.rig, s.encoding) = (board.clone(), encoding)).sound_netlist().clone();
        let signals = &netlist.ports().groups;
        for net in netlist.nets() {
            let homes = signals.iter().filter(|signal| signal.nets.contains(&net)).count();
            assert_eq!(homes, 1, "{} on {board}", netlist.name(net));
        }
    }
}
