//! What a simulator did in one game, and how two of those differ.

use chip::{Bus, Circuit, Netlist, Time};
use game::Tile;
use machine::{Machine, Setup, Status, Step};

const MICROSECOND: i64 = 1_000_000;

/// A time in picoseconds, and a symbol for each of the [`probes`].
pub(crate) type Sample = (i64, String);

#[derive(Default)]
pub(crate) struct Run {
    /// The end of each cycle or, with no clock, each time that the board has settled.
    pub(crate) rests: Vec<Sample>,
    /// Each instant after which the levels were different, from time zero to the last rest.
    pub(crate) changes: Vec<Sample>,
    /// The `LOOKUP` and `STALLED` lines.
    pub(crate) lines: Vec<String>,
}

/// Every net by its name in Verilog, and then what the EPROM drives, which is where floating shows.
pub(crate) fn probes(netlist: &Netlist) -> Vec<String> {
    let nets = netlist.nets().map(|net| netlist.identifier(net).to_owned());
    nets.chain((0..8).map(|bit| format!("driven[{bit}]"))).collect()
}

fn sample(circuit: &Circuit) -> Sample {
    let netlist = circuit.netlist();
    let nets = netlist.nets().map(|net| circuit.levels().net(net));
    let driven = (0..8).map(|bit| circuit.memory_output().level(bit));
    (circuit.now().picos(), nets.chain(driven).map(|level| level.symbol()).collect())
}

/// Every way in which the human can play against the image, to the end of the game.
pub(crate) fn all_games(setup: &Setup) -> Vec<Vec<Tile>> {
    let (mut games, mut open) = (Vec::new(), vec![Machine::new(setup).unwrap()]);
    while let Some(mut machine) = open.pop() {
        machine.run();
        if machine.status() != Status::HumanToMove {
            games.push(machine.human_moves());
        }
        open.extend(Tile::all().filter_map(|tile| {
            let mut next = machine.clone();
            next.play(tile).is_ok().then_some(next)
        }));
    }
    games
}

impl Run {
    /// Plays a game on our simulator.
    pub(crate) fn ours(setup: &Setup, tiles: &[Tile]) -> Self {
        let (mut machine, mut run) = (Machine::new(setup).unwrap(), Self::default());
        let clockless = setup.sound_netlist().ports().clock.is_none();
        let mut tiles = tiles.iter();
        let mut last = sample(machine.circuit());
        run.note(last.clone());
        loop {
            if !machine.is_busy() {
                match tiles.next() {
                    Some(&tile) if machine.status() != Status::Stalled => {
                        machine.play(tile).unwrap();
                    }
                    _ => break,
                }
            }
            let was_at_rest = clockless && machine.circuit().next_change().is_none();
            assert!(machine.step());
            let now = sample(machine.circuit());
            match machine.last_step() {
                Step::CycleEnd => run.rests.push(now.clone()),
                // Only the hand can make time pass then.
                _ if was_at_rest && now.0 > last.0 => run.rests.push((now.0, last.1)),
                _ => {}
            }
            run.note(now.clone());
            last = now;
        }
        if clockless {
            run.rests.push(((last.0 / MICROSECOND + 1) * MICROSECOND, last.1));
        }
        run.lines = lines(&machine);
        run.finished()
    }

    /// Takes the levels at a time. Only the last levels at any one instant count.
    pub(crate) fn note(&mut self, (time, levels): Sample) {
        let time = time.max(0);
        self.changes.pop_if(|last| last.0 == time);
        if self.changes.last().is_none_or(|last| last.1 != levels) {
            self.changes.push((time, levels));
        }
    }

    pub(crate) fn finished(mut self) -> Self {
        let end = self.rests.last().expect("a game has at least one rest").0;
        self.changes.retain(|change| change.0 < end);
        self
    }

    /// The last time in a span, in nanoseconds, at which any net of a bus changed.
    pub(crate) fn settled(&self, netlist: &Netlist, bus: Bus, span: [i64; 2]) -> Option<i64> {
        let of_bus = |levels: &str| -> String {
            let nets = netlist.nets().zip(levels.chars());
            nets.filter(|(net, _)| netlist.bus(bus).contains(net)).map(|pair| pair.1).collect()
        };
        let changes = self.changes.windows(2).filter(|at| of_bus(&at[0].1) != of_bus(&at[1].1));
        changes.map(|at| at[1].0 / 1000).rfind(|time| (span[0]..span[1]).contains(time))
    }
}

/// What the bench should print.
fn lines(machine: &Machine) -> Vec<String> {
    let text = |value: Option<u32>| value.map_or("x".to_owned(), |value| value.to_string());
    let lookups = machine.lookups().iter().map(|lookup| {
        let tile = lookup.lamp.tile().map_or(0, Tile::number);
        format!(
            "LOOKUP {} {} {}",
            text(lookup.address),
            text(lookup.byte.map(u32::from)),
            text((lookup.lamp != machine::Lamp::Unknown).then_some(tile.into())),
        )
    });
    lookups.chain((machine.status() == Status::Stalled).then(|| "STALLED".to_owned())).collect()
}

/// Says where two lists of samples first part, if they do.
pub(crate) fn difference(netlist: &Netlist, ours: &[Sample], icarus: &[Sample]) -> Option<String> {
    let Some((our, their)) = ours.iter().zip(icarus).find(|(our, their)| our != their) else {
        let counts = (ours.len(), icarus.len());
        return (counts.0 != counts.1).then(|| format!("the numbers of samples are {counts:?}"));
    };
    let levels = probes(netlist).into_iter().zip(our.1.chars().zip(their.1.chars()));
    let nets = levels.filter(|(_, (a, b))| a != b).map(|(net, (a, b))| format!(" {net} {a}/{b}"));
    let times = [our.0, their.0].map(Time::from_picos);
    Some(format!("ours/Icarus at {}/{}:{}", times[0], times[1], nets.collect::<String>()))
}
