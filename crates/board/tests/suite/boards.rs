//! Whole boards, against figures worked out on paper and with a Verilog model of the wiring.

use std::sync::Arc;

use board::Board;
use chip::{Bus, Circuit, Conditions, Level, Phase, Rule, SpeedGrade, Time};
use proptest::{prelude::*, test_runner::RngSeed};

fn memory() -> Arc<[u8]> {
    let mut memory = vec![0xFF; 1 << 18];
    (memory[64], memory[8256], memory[8264]) = (5, 1, 1);
    memory.into()
}

fn power_on(name: &str, change: impl FnOnce(&mut Conditions)) -> Circuit {
    let mut conditions = Conditions::default();
    change(&mut conditions);
    let netlist = Board::built_in(name).unwrap().compile().unwrap();
    Circuit::new(netlist.into(), memory(), &conditions)
}

fn scan(circuit: &mut Circuit, sensors: u32) -> Option<u32> {
    circuit.set_sensors(sensors);
    circuit.run_cycles(4);
    circuit.bus(Bus::Reply).value()
}

/// When the lamps last change before `limit`.
fn lamps_settle(circuit: &mut Circuit, limit: Time) -> Time {
    let (mut lamps, mut settled) = (circuit.bus(Bus::Lamps), circuit.now());
    while circuit.step_until(limit) {
        if circuit.bus(Bus::Lamps) != lamps {
            (lamps, settled) = (circuit.bus(Bus::Lamps), circuit.now());
        }
    }
    settled
}

#[test]
fn the_boards_have_13_and_5_ics() {
    assert_eq!(power_on("clocked", |_| {}).netlist().parts().len(), 13);
    assert_eq!(power_on("clockless", |_| {}).netlist().parts().len(), 5);
}

#[test]
fn a_scan_moves_the_discs_one_stage_in_each_cycle() {
    let mut circuit = power_on("clocked", |_| {});
    assert_eq!(circuit.phase(), Some(Phase::Show));
    circuit.set_sensors(64);
    let expected = [
        (Phase::Sample, [Some(64), None, Some(0xFF), Some(0)]),
        (Phase::Latch, [Some(64), Some(64), Some(0xFF), Some(0)]),
        (Phase::Read, [Some(64), Some(64), Some(5), Some(0)]),
        (Phase::Show, [Some(64), Some(64), Some(5), Some(5)]),
    ];
    for (phase, values) in expected {
        circuit.run_cycles(1);
        let buses = [Bus::Registers, Bus::Address, Bus::Data, Bus::Reply];
        assert_eq!(
            (circuit.phase(), buses.map(|bus| circuit.bus(bus).value())),
            (Some(phase), values)
        );
    }
    assert_eq!(circuit.bus(Bus::Lamps).value(), Some(0b1_1110_1111));
}

#[test]
fn the_first_switch_decides_whose_turn_8256_is() {
    let mut human_first = power_on("clocked", |_| {});
    assert_eq!([64, 8256, 8264].map(|discs| scan(&mut human_first, discs)), [5, 0xFF, 1].map(Some));
    assert_eq!(scan(&mut power_on("clocked", |d| d.first_switch = true), 8256), Some(1));
}

#[test]
fn pull_ups_hold_the_data_bus_while_the_eprom_floats() {
    let circuit = power_on("clocked", |_| {});
    let d0 = circuit.netlist().find("D0").unwrap();
    assert_eq!(
        (circuit.driven().net(d0), circuit.levels().net(d0)),
        (Level::Floating, Level::High)
    );
}

#[test]
fn the_lamp_settles_97_ns_after_the_show_edge() {
    let mut circuit = power_on("clocked", |_| {});
    circuit.set_sensors(64);
    assert_eq!(lamps_settle(&mut circuit, Time::from_nanos(4000)), Time::from_nanos(3097));
}

#[test]
fn the_clockless_lamp_settles_after_parity_two_gates_access_and_decoder() {
    let mut circuit = power_on("clockless", |_| {});
    circuit.set_sensors(64);
    let settled = lamps_settle(&mut circuit, Time::from_nanos(4000));
    assert_eq!(settled, Time::from_nanos(41 + 20 + 20 + 120 + 30));
    assert_eq!(
        (circuit.bus(Bus::Lamps).value(), circuit.next_change()),
        (Some(0b1_1110_1111), None)
    );
}

#[test]
fn two_cycles_must_cover_latch_access_and_setup() {
    // Two cycles must cover 35 + 120 + 20 = 175 ns, and last 175.4 and 166.7 ns. At 16 MHz /CE is
    // later still: three cycles must cover 32 + 41 + 40 + 120 + 20 = 253 ns, and last 187.5 ns.
    for (clock, shortfall) in [("11.4MHz", None), ("12MHz", Some(8_334)), ("16MHz", Some(65_500))] {
        let mut circuit = power_on("clocked", |d| d.clock = clock.parse().unwrap());
        circuit.set_sensors(64);
        circuit.run_cycles(6);
        let found = circuit.violations().first();
        assert_eq!(found.map(|v| v.shortfall.picos()), shortfall, "{clock}");
        assert!(found.is_none_or(|v| (&*v.part.reference, v.rule) == ("U12", Rule::Setup)));
        assert_eq!(circuit.bus(Bus::Reply).value(), shortfall.is_none().then_some(5));
    }
}

#[test]
fn data_that_arrives_after_the_next_edge_breaks_the_setup_time() {
    // PA takes 35 ns and needs 20 more, and a cycle lasts 33.333 ns.
    let mut circuit = power_on("clocked", |conditions| conditions.clock = "30MHz".parse().unwrap());
    circuit.run_cycles(2);
    let found = &circuit.violations()[0].clone();
    let pins: Vec<_> = found.pins().map(|pin| pin.number()).collect();
    assert_eq!((&*found.part.reference, found.rule, pins), ("U1", Rule::Setup, vec![12]));
    assert_eq!(found.shortfall.picos(), 55_000 - 33_333);
}

#[test]
fn changes_that_cancel_at_one_instant_are_no_change() {
    let mut circuit = power_on("clockless", |_| {});
    let net = circuit.netlist().find("XEVEN").unwrap();
    circuit.hold(net, Some(false));
    circuit.hold(net, None);
    assert_eq!(circuit.next_change(), None);
}

#[test]
fn a_near_miss_is_reported_to_the_picosecond() {
    // Two cycles of 87.489 ns are 22 ps short of 175 ns.
    let mut circuit =
        power_on("clocked", |conditions| conditions.clock = "11.43MHz".parse().unwrap());
    scan(&mut circuit, 64);
    let text = circuit.violations()[0].to_string();
    assert!(text.contains("by 0.022 ns") && text.contains("only 19.978 ns"), "{text}");
}

#[test]
fn a_faster_grade_keeps_up_at_12_mhz() {
    let mut circuit =
        power_on("clocked", |d| (d.clock, d.grade) = ("12MHz".parse().unwrap(), SpeedGrade::Ns90));
    assert_eq!((scan(&mut circuit, 64), circuit.violation_count()), (Some(5), 0));
}

#[test]
fn a_held_net_overrules_its_driver_until_it_is_let_go() {
    let mut circuit = power_on("clocked", |_| {});
    circuit.hold(circuit.netlist().find("a6").unwrap(), Some(false));
    assert_eq!((scan(&mut circuit, 64), circuit.bus(Bus::Address).value()), (Some(0xFF), Some(0)));

    circuit.hold(circuit.netlist().find("A6").unwrap(), None);
    assert_eq!(scan(&mut circuit, 64), Some(5));
}

#[test]
fn an_unknown_net_is_refused_with_the_names_that_exist() {
    let error = power_on("clocked", |_| {}).netlist().find("A18").unwrap_err();
    assert!(
        error.to_string().contains("\"A18\"") && error.to_string().contains("A0–A17"),
        "{error}"
    );
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), cases: 64, ..Default::default() })]

    #[test]
    fn running_equals_stepping_at_any_clock(
        clockless: bool,
        hertz in 500_000u32..60_000_000,
        patterns in prop::collection::vec((0u32..1 << 18, 1i64..3000), 1..12),
    ) {
        let mut run = power_on(if clockless { "clockless" } else { "clocked" }, |d| {
            d.clock = chip::Frequency::from_hertz(hertz).unwrap();
        });
        let mut stepped = run.clone();
        for (sensors, nanos) in patterns {
            let limit = run.now() + Time::from_nanos(nanos);
            run.set_sensors(sensors);
            run.run_until(limit);
            stepped.set_sensors(sensors);
            while stepped.step_until(limit) {}
            prop_assert_eq!(&run, &stepped);
        }
    }
}

#[test]
fn running_for_ever_stops_short_of_overflow() {
    let slow = "1Hz".parse().unwrap();
    let mut circuit = power_on("clockless", |conditions| conditions.clock = slow);
    circuit.run_cycles(u32::MAX);
    let end = circuit.now();
    assert!(!circuit.step_until(Time::from_picos(i64::MAX)));
    circuit.set_sensors(64);
    assert_eq!((circuit.now(), circuit.bus(Bus::Address).value()), (end, Some(64)));
}

#[test]
fn a_line_beyond_the_end_of_a_word_is_low() {
    let word = power_on("clocked", |_| ()).bus(Bus::Lamps);
    assert_eq!([0, 32, 64].map(|line| word.level(line)), [Level::High, Level::Low, Level::Low]);
}
