//! Putting a board's terminals, buses and signals in terms of its nets, once those have their places.

use super::Compiler;
use crate::{
    Astable, Bus, Level, Net, Netlist, Time, Word,
    netlist::{Group, Input, Ports, Probe, Scan, WORDS},
    wiring::{self, Bridge, Node, Terminals},
};

impl Compiler<'_> {
    pub(super) fn add_ports(&mut self) {
        let wiring = self.wiring;
        let probe =
            |it: &wiring::Probe| Probe { ends: it.ends.map(|(end, high)| (self.net(end), high)) };
        let level = |input: &Option<wiring::Input>, which: usize| {
            input.and_then(|it| it.drives).unwrap_or([Level::High, Level::Low])[which]
        };
        let input = |it: wiring::Input| Input { net: self.net(it.net), drives: it.drives };
        let scan = wiring.scan.map(|wiring::Scan { cycles, lamp_delay, sequencer }| Scan {
            cycles,
            lamp_delay,
            sequencer: sequencer.map(|it| it.map(|node| self.net(node))),
        });
        let bridge = |it: &Bridge<Node>| Bridge {
            ends: it.ends.map(|end| self.net(end)),
            ohms: it.ohms,
            switch: it.switch,
            is_diode: it.is_diode,
        };
        let spin = wiring.inputs.get(Ports::SPIN).copied().flatten();
        let timer = wiring.ics.iter().find_map(|ic| ic.astable);
        let all_delays: i64 = wiring.ics.iter().map(|ic| ic.identity.slowest().picos()).sum();
        let terminals = Terminals {
            has_buttons: wiring.has_buttons,
            bouncing: wiring.bouncing,
            has_manual_reset: wiring.has_manual_reset,
            clock: wiring.clock.map(|node| self.net(node)),
            inputs: wiring.inputs.iter().map(|it| it.map(input)).collect(),
            lamps: wiring.lamps.iter().map(probe).collect(),
            human_lamps: wiring.human_lamps.iter().map(probe).collect(),
            win: wiring.win.as_ref().map(probe),
            draw: wiring.draw.as_ref().map(probe),
            scan,
            bridges: wiring.bridges.iter().map(bridge).collect(),
        };
        self.netlist.ports = Ports {
            terminals,
            wheel: spin.and(timer).map(Astable::period),
            patience: Time::from_nanos(1000 * (1 + all_delays / 1_000_000)),
            groups: Vec::new(),

            levels: [0, 1]
                .map(|which| wiring.inputs.iter().map(|it| level(it, which)).collect::<Word>()),
        };
        for (bus, ..) in Bus::ALL {
            let nets = self.bus(bus);
            let runs = nets.chunk_by(|a, b| (a.word, a.line + 1) == (b.word, b.line));
            self.netlist.bus_runs[bus as usize] =
                runs.map(|run| (run[0], run.len() as u8)).collect();
            self.netlist.buses[bus as usize] = nets;
        }
    }

    fn bus(&self, bus: Bus) -> Vec<Net> {
        let (wiring, ports) = (self.wiring, &self.netlist.ports);
        let signals =
            |probes: &[Probe]| probes.iter().map(|it| it.signal(&self.netlist).0).collect();
        let tiles = wiring.tiles.iter().map(|&node| self.net(node));
        let nodes = match bus {
            Bus::Sensors | Bus::Buttons => {
                return tiles.filter(|_| (bus == Bus::Buttons) == ports.has_buttons).collect();
            }
            Bus::Lamps => return signals(&ports.lamps),
            Bus::HumanLamps => return signals(&ports.human_lamps),
            Bus::Address => wiring.memory().map(|ic| ic.nodes_of(Some(0))),
            Bus::Socket => wiring.memory().map(|ic| ic.nodes_of(None)),
            Bus::Data => Some(wiring.data.clone()),
            Bus::Registers | Bus::Wheel | Bus::Reply => {
                wiring.signals.iter().find(|it| it.bus == Some(bus)).map(|it| it.nodes.clone())
            }
        };
        nodes.into_iter().flatten().map(|node| self.net(node)).collect()
    }

    /// Lists the signals that the board file does, and then every other bus and net.
    pub(super) fn add_groups(&mut self) {
        let netlist = &self.netlist;
        let of_bus = |bus: Bus| {
            let (_, name, meaning) = Bus::ALL.into_iter().find(|&(other, ..)| other == bus)?;
            // These two have no nets of their own on some boards.
            let twin = match bus {
                Bus::Sensors => netlist.bus(Bus::Address),
                Bus::Socket => netlist.bus(Bus::Data),
                _ => &[],
            };
            let nets =
                Some(netlist.bus(bus).to_vec()).filter(|nets| !nets.is_empty() && nets != twin)?;
            let (name, meaning) = (name.to_owned(), meaning.to_owned());
            Some(Group {
                name,
                meaning,
                bus: Some(bus),
                nets,
                is_traced: true,
                is_listed: false,
                active_high: active_high(netlist, bus),
                is_set: netlist.ports.has_buttons || bus == Bus::HumanLamps,
            })
        };
        let of_net = |net, meaning: &str| {
            let (name, meaning) = (netlist.name(net).to_owned(), meaning.to_owned());
            Group { name, meaning, nets: vec![net], ..Group::default() }
        };
        let listed = self.wiring.signals.iter().filter_map(|signal| {
            let group =
                signal.bus.map_or_else(|| Some(of_net(self.net(signal.nodes[0]), "")), of_bus)?;
            let meaning = signal.meaning.clone().unwrap_or(group.meaning);
            Some(Group {
                meaning,
                is_traced: group.is_traced || signal.is_traced,
                is_listed: true,
                ..group
            })
        });
        let ports = &netlist.ports;
        let input = |line| ports.inputs.get(line).copied().flatten().map(|input: Input| input.net);
        let lamp = |probe: Option<Probe>| probe.map(|it| it.signal(netlist).0);
        let known = |(net, meaning): (Option<Net>, _)| {
            net.filter(|&net| netlist.rail(net).is_none()).map(|net| of_net(net, meaning))
        };
        let before = [
            (ports.clock, "the clock"),
            (input(Ports::RESET), "the reset line"),
            (input(Ports::FIRST), "who starts"),
            (input(Ports::SPIN), "the button that spins the wheel"),
        ];
        let after =
            [(lamp(ports.win), "the lamp for a win"), (lamp(ports.draw), "the lamp for a draw")];
        let all = (listed.chain(before.into_iter().filter_map(known)))
            .chain(Bus::ALL.into_iter().filter_map(|bus| of_bus(bus.0)))
            .chain(after.into_iter().filter_map(known).map(|it| Group { is_traced: true, ..it }));
        let mut groups: Vec<Group> = Vec::new();
        for group in all {
            let covers = |other: &Group| match group.bus {
                Some(_) => other.bus == group.bus,
                None => other.nets.contains(&group.nets[0]),
            };
            if !groups.iter().any(covers) {
                groups.push(group);
            }
        }
        let mut grouped = [0u32; WORDS];
        groups
            .iter()
            .flat_map(|group| &group.nets)
            .for_each(|net| grouped[usize::from(net.word)] |= 1 << net.line);
        let is_alone = |net: &Net| grouped[usize::from(net.word)] >> net.line & 1 == 0;
        let alone: Vec<_> = netlist.nets().filter(is_alone).map(|net| of_net(net, "")).collect();
        groups.extend(alone);
        self.netlist.ports.groups = groups;
    }
}

/// If a bus's nets stand for the nine tiles, those that are high when they are active, a bit each.
fn active_high(netlist: &Netlist, bus: Bus) -> Option<u32> {
    let ports = &netlist.ports;
    let level = |tile: usize| match bus {
        Bus::Lamps => Some(ports.lamps[tile].signal(netlist).1),
        Bus::HumanLamps => Some(ports.human_lamps[tile].signal(netlist).1),
        Bus::Buttons => level_when_pressed(netlist, ports.inputs[tile]?),
        _ => None,
    };
    (0..netlist.bus(bus).len()).map(|tile| Some(u32::from(level(tile)?) << tile)).sum()
}

/// A button between two signals can only be seen to take its net away from a pull.
fn level_when_pressed(netlist: &Netlist, button: Input) -> Option<bool> {
    let mut pulls = netlist.ports.bridges.iter().filter_map(|it| it.pull(netlist));
    let against_pull = || pulls.find(|pull| pull.0 == button.net).map(|(_, is_up)| !is_up);
    button.drives.map(|[active, _]| active == Level::High).or_else(against_pull)
}
