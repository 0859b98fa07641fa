//! Which pin joins which net. The simulator, the chip view and every export read this.

use crate::{Bus, PartType, Pin, Role, UnknownNet, level::both_halves};

/// How many things may drive nets: the parts, the clock and the outside world.
pub(crate) const SOURCES: usize = 16;
/// The source of the sensors and switches.
pub(crate) const OUTSIDE: usize = SOURCES - 1;
/// The source of the clock.
pub(crate) const CLOCK: usize = SOURCES - 2;

/// One net of a [`Netlist`]. It means nothing on another board.
// Each net has exactly one driver, so it is known by that driver and one of its output lines.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Net {
    pub(crate) source: u8,
    pub(crate) line: u8,
}

/// What a pin is soldered to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Wire {
    /// A signal net.
    Net(Net),
    /// 0 V.
    Ground,
    /// +5 V.
    Supply,
    /// Nothing.
    Open,
}

/// One IC on a board.
#[derive(Debug, PartialEq, Eq)]
pub struct Part {
    reference: &'static str,
    part_type: PartType,
    job: &'static str,
    wires: Vec<Wire>,
}

impl Part {
    /// The name on the schematic, such as `U11`.
    pub fn reference(&self) -> &'static str {
        self.reference
    }

    /// What it is.
    pub fn part_type(&self) -> PartType {
        self.part_type
    }

    /// What it does here, such as `reply register`.
    pub fn job(&self) -> &'static str {
        self.job
    }

    /// Every pin and what it is soldered to, pin 1 first.
    pub fn pins(&self) -> impl Iterator<Item = (&'static Pin, Wire)> + '_ {
        self.part_type.pins().iter().zip(self.wires.iter().copied())
    }
}

/// A run of lines that go from one source to one part's inputs, in order.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Link {
    /// Where the lines lie in the source's output word.
    pub(crate) mask: u64,
    /// The left rotation that takes them to their place in the part's input word.
    pub(crate) rotation: u8,
    pub(crate) part: u8,
    /// `1 << part`.
    pub(crate) part_bit: u32,
}

/// The parts of a board, and the nets that join them.
#[derive(Debug, Default, PartialEq, Eq)]
pub struct Netlist {
    nets: Vec<(Net, String)>,
    aliases: Vec<(Net, &'static str)>,
    parts: Vec<Part>,
    buses: [Vec<Net>; Bus::ALL.len()],
    /// Each bus as runs of neighbouring lines: the first net of a run, and its length.
    pub(crate) bus_runs: [Vec<(Net, u8)>; Bus::ALL.len()],
    /// PA and PB, if the board has them.
    pub(crate) sequencer: Option<[Net; 2]>,
    pub(crate) pull_ups: [u32; SOURCES],
    pub(crate) links: [Vec<Link>; SOURCES],
}

impl Netlist {
    /// The parts, in the order of their references.
    pub fn parts(&self) -> &[Part] {
        &self.parts
    }

    /// Every signal net, from the inputs towards the lamps.
    pub fn nets(&self) -> impl Iterator<Item = Net> + '_ {
        self.nets.iter().map(|&(net, _)| net)
    }

    /// The net's name, such as `A6` or `/CE`. It is empty for a net of another board.
    pub fn name(&self, net: Net) -> &str {
        self.nets.iter().find(|entry| entry.0 == net).map_or("", |entry| &entry.1)
    }

    /// Finds a net by name, in any case. The `/` of an active-low net may be left out.
    pub fn find(&self, name: &str) -> Result<Net, UnknownNet> {
        let names = || {
            self.nets
                .iter()
                .map(|(net, name)| (*net, name.as_str()))
                .chain(self.aliases.iter().copied())
        };
        let exact = names().find(|(_, known)| known.eq_ignore_ascii_case(name));
        let found = exact.or_else(|| {
            names().find(|(_, known)| known.trim_start_matches('/').eq_ignore_ascii_case(name))
        });
        found
            .map(|(net, _)| net)
            .ok_or_else(|| UnknownNet { name: name.into(), nets: self.summary() })
    }

    /// The nets of a bus, least significant first. It is empty if the board has no such bus.
    pub fn bus(&self, bus: Bus) -> &[Net] {
        &self.buses[bus as usize]
    }

    /// Whether a resistor pulls the net high when nothing drives it.
    pub fn is_pulled_up(&self, net: Net) -> bool {
        self.pull_ups[usize::from(net.source)] >> net.line & 1 == 1
    }

    /// Whether the net is driven from outside the ICs: by the clock, a switch or a sensor.
    pub fn is_input(&self, net: Net) -> bool {
        usize::from(net.source) >= CLOCK
    }

    /// The names of the nets, with numbered runs shortened as in `A0–A17`.
    fn summary(&self) -> String {
        let stem = |name: &str| name.trim_end_matches(|c: char| c.is_ascii_digit()).to_owned();
        let runs = self.nets.chunk_by(|a, b| stem(&a.1) == stem(&b.1)).map(|run| match run {
            [first, .., last] => format!("{}–{}", first.1, last.1),
            _ => run[0].1.clone(),
        });
        runs.collect::<Vec<_>>().join(", ")
    }
}

/// A netlist being written down. Its mistakes are the programmer's, so they panic.
#[derive(Default)]
pub(crate) struct Schematic {
    netlist: Netlist,
    outside_lines: u8,
    /// Input pins, as (part, pin index, net name). They may name a net whose driver comes later.
    loads: Vec<(usize, usize, String)>,
}

impl Schematic {
    pub(crate) fn clock(&mut self, name: &str) {
        self.add_net(name, CLOCK, 0);
    }

    /// Adds a net that is driven from outside, on the next free line of [`OUTSIDE`].
    pub(crate) fn input(&mut self, name: &str) {
        self.add_net(name, OUTSIDE, self.outside_lines);
        self.outside_lines += 1;
    }

    /// Adds a part, and joins its pins, by name, to nets or to `GND` or `VCC`.
    ///
    /// Power pins are wired without being listed. Any other input that is not listed is grounded,
    /// as a CMOS input must not float, and any such output is left open.
    pub(crate) fn part(
        &mut self,
        (reference, part_type, job): (&'static str, PartType, &'static str),
        joints: &[(String, String)],
    ) {
        let (part, pins) = (self.netlist.parts.len(), part_type.pins());
        assert!(part < CLOCK, "too many parts");
        let mut wires: Vec<_> = (pins.iter())
            .map(|pin| match pin.role() {
                Role::Input(_) | Role::Ground => Wire::Ground,
                Role::Supply => Wire::Supply,
                Role::Output(_) | Role::Unused => Wire::Open,
            })
            .collect();
        for (pin_name, net_name) in joints {
            let index = pins.iter().position(|pin| pin.name() == pin_name).expect("no such pin");
            match (pins[index].role(), net_name.as_str()) {
                (Role::Input(_), "GND") => wires[index] = Wire::Ground,
                (Role::Input(_), "VCC") => wires[index] = Wire::Supply,
                (Role::Input(_), _) => self.loads.push((part, index, net_name.clone())),
                (Role::Output(line), _) => {
                    wires[index] = Wire::Net(self.add_net(net_name, part, line))
                }
                _ => panic!("{reference} {pin_name} carries no signal"),
            }
        }
        self.netlist.parts.push(Part { reference, part_type, job, wires });
    }

    pub(crate) fn pull_up(&mut self, names: &[String]) {
        for name in names {
            let net = self.net(name);
            self.netlist.pull_ups[usize::from(net.source)] |= 1 << net.line;
        }
    }

    pub(crate) fn bus(&mut self, bus: Bus, names: &[String]) {
        let nets: Vec<_> = names.iter().map(|name| self.net(name)).collect();
        let runs = nets.chunk_by(|a, b| (a.source, a.line + 1) == (b.source, b.line));
        self.netlist.bus_runs[bus as usize] = runs.map(|run| (run[0], run.len() as u8)).collect();
        self.netlist.buses[bus as usize] = nets;
    }

    pub(crate) fn sequencer(&mut self, names: [&str; 2]) {
        self.netlist.sequencer = Some(names.map(|name| self.net(name)));
    }

    pub(crate) fn alias(&mut self, alias: &'static str, name: &str) {
        self.netlist.aliases.push((self.net(name), alias));
    }

    pub(crate) fn finish(mut self) -> Netlist {
        for (part, index, name) in std::mem::take(&mut self.loads) {
            let net = self.net(&name);
            self.netlist.parts[part].wires[index] = Wire::Net(net);
            let Role::Input(line) = self.netlist.parts[part].part_type.pins()[index].role() else {
                unreachable!("only inputs are loads");
            };
            let (part, rotation) = (part as u8, line.wrapping_sub(net.line) % 64);
            let mask = both_halves(1 << net.line);
            let links = &mut self.netlist.links[usize::from(net.source)];
            match links.iter_mut().find(|link| (link.part, link.rotation) == (part, rotation)) {
                Some(link) => link.mask |= mask,
                None => links.push(Link { mask, rotation, part, part_bit: 1 << part }),
            }
        }
        self.netlist
    }

    fn add_net(&mut self, name: &str, source: usize, line: u8) -> Net {
        assert!(self.netlist.nets.iter().all(|net| net.1 != name), "{name} has two drivers");
        let net = Net { source: source as u8, line };
        self.netlist.nets.push((net, name.to_owned()));
        net
    }

    fn net(&self, name: &str) -> Net {
        let found = self.netlist.nets.iter().find(|net| net.1 == name);
        found.unwrap_or_else(|| panic!("{name} has no driver")).0
    }
}
