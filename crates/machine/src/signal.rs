//! Nets grouped and named as a logic analyser would show them.

use std::sync::Arc;

use chip::{Bus, Group, Input, Level, Levels, Net, Netlist, Word};
use game::Tiles;

/// One net, or one bus.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Signal {
    netlist: Arc<Netlist>,
    /// Its place among the netlist's groups.
    index: usize,
    /// If its nets stand for the nine tiles, those whose nets are high when they are active.
    active_high: Option<Tiles>,
    /// Whether several tiles at once are usual.
    is_set: bool,
}

impl Signal {
    /// The signals of a board. Each net is in one, or in more if it serves several buses.
    pub fn all(netlist: &Arc<Netlist>) -> Vec<Self> {
        let ports = netlist.ports();
        let signal = |(index, group): (usize, &Group)| {
            let levels: Option<Vec<bool>> = match group.bus {
                Some(Bus::Lamps) => {
                    Some(ports.lamps.iter().map(|it| it.signal(netlist).1).collect())
                }
                Some(Bus::HumanLamps) => {
                    Some(ports.human_lamps.iter().map(|it| it.signal(netlist).1).collect())
                }
                Some(Bus::Buttons) => {
                    let buttons = ports.inputs.iter().flatten().take(group.nets.len());
                    buttons.map(|button| level_when_pressed(netlist, button)).collect()
                }
                _ => None,
            };
            let bits = levels
                .map(|levels| levels.iter().rfold(0, |bits, &high| bits << 1 | u16::from(high)));
            let is_set = ports.has_buttons || group.bus == Some(Bus::HumanLamps);
            Self {
                netlist: netlist.clone(),
                index,
                active_high: bits.map(Tiles::from_bits),
                is_set,
            }
        };
        ports.groups.iter().enumerate().map(signal).collect()
    }

    /// A net's name, such as `/CE`, or a bus's, such as `address`.
    pub fn name(&self) -> &str {
        &self.group().name
    }

    /// What it is for, in a few words, if its board says.
    pub fn meaning(&self) -> &str {
        &self.group().meaning
    }

    /// Which bus it is, unless it is one net.
    pub fn bus(&self) -> Option<Bus> {
        self.group().bus
    }

    /// Its nets, least significant first.
    pub fn nets(&self) -> &[Net] {
        &self.group().nets
    }

    /// What its board says of how to show it.
    pub fn group(&self) -> &Group {
        &self.netlist.ports().groups[self.index]
    }

    /// Its levels at some instant.
    pub fn read(&self, levels: &Levels) -> Word {
        levels.word(self.nets())
    }

    /// Its value as we write it: addresses in decimal, bytes in hex, and lamps by tile.
    pub fn text(&self, word: Word) -> String {
        match (self.bus(), word.value(), self.active_high) {
            (None, ..) => word.level(0).to_string(),
            (_, None, _) if word.floating().count_ones() as usize == self.nets().len() => {
                "floating".into()
            }
            (_, None, _) => "unknown".into(),
            (Some(Bus::Socket | Bus::Data | Bus::Reply), Some(byte), _) => format!("{byte:02X}"),
            (_, Some(value), None) => value.to_string(),
            (bus, Some(lines), Some(high)) => {
                let tiles = Tiles::from_bits(!(lines as u16 ^ high.bits()));
                let numbers: Vec<_> = tiles.iter().map(|tile| tile.to_string()).collect();
                match &numbers[..] {
                    [] if bus == Some(Bus::Buttons) => "none".into(),
                    [] => "dark".into(),
                    [tile] => format!("tile {tile}"),
                    _ if self.is_set => numbers.join(","),
                    _ => "several".into(),
                }
            }
        }
    }

    /// Its name as VCD allows it, and the number of its first net.
    pub(crate) fn variable(&self, netlist: &Netlist) -> (String, i32) {
        match (self.bus(), self.active_high) {
            (None, _) => (netlist.identifier(self.nets()[0]).to_owned(), 0),
            (_, Some(Tiles::NONE)) => (format!("{}_n", self.name()), 1),
            (_, tiles) => (self.name().to_owned(), tiles.is_some().into()),
        }
    }
}

/// A button between two signals can only be seen to take its net away from a pull.
fn level_when_pressed(netlist: &Netlist, button: &Input) -> Option<bool> {
    let mut pulls = netlist.ports().bridges.iter().filter_map(|it| it.pull(netlist));
    let against_pull = || pulls.find(|pull| pull.0 == button.net).map(|(_, is_up)| !is_up);
    button.drives.map(|[active, _]| active == Level::High).or_else(against_pull)
}
