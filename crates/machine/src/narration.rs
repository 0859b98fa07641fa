//! Plain sentences about a moment, made from the levels on the nets.

use board::Fault;
use chip::{Bus, Circuit, Net, Phase};
use game::{Address, Ending, Player, Tile, Tiles};
use itertools::Itertools;
use rom::{Encoding, Image};
use strings::list;

use crate::{Lamp, Lookup, Machine, Record, Status, Step, Stride};

impl Record {
    /// Explains the moment at the cursor.
    pub fn sentence(&self) -> String {
        let machine = self.now();
        let before = &self[self.cursor().saturating_sub(1)];
        let just_decided = before.status() != machine.status();
        match (machine.last_step(), machine.status()) {
            (_, Status::Stalled) => {
                format!("The machine has stalled. {}", machine.stall_reason().unwrap_or_default())
            }
            (Step::Reset, Status::Spinning) => "The machine starts. Its wheel picks the first tile.".to_owned(),
            (Step::Spin, Status::Spinning) => "While SPIN is down, an oscillator steps a counter round the tiles, far faster than it is shown here.".to_owned(),
            (Step::Spin, _) => "SPIN is let go, so the oscillator stops, and the counter stays where it is.".to_owned(),
            (_, Status::Probed) if just_decided => machine.explain_pattern(),
            (_, Status::LampLit(tile)) if just_decided && machine.is_manual() => {
                format!("The lamp under tile {tile} is lit. Put the machine's O there.")
            }
            (Step::Disc(Player::Machine, _), _) => machine.explain_reply(),
            (_, Status::HumanToMove) if before.stray().is_some() && machine.stray().is_none() => {
                "That tile is taken, and pressing it changed no lamp. Your turn.".to_owned()
            }
            (Step::Change, _)
                if !machine.is_clocked() && before.is_busy() && !machine.is_busy() =>
            {
                // The lamp has gone out by now, so recall the lookup.
                let answered = machine.lookups().last().map(|lookup| lookup.after);
                let has_pressed = machine.has_buttons()
                    && answered == Some(machine.human_moves().last().copied());
                if has_pressed || self.last_lookup().is_some() {
                    machine.explain_reply()
                } else {
                    machine.prompt().to_owned()
                }
            }
            (Step::CycleEnd, Status::Over(_)) if before.is_busy() && !machine.is_busy() => {
                machine.prompt().to_owned()
            }
            (Step::Disc(_, tile), Status::Scanning) if machine.has_buttons() => {
                format!(
                    "The button on tile {tile} goes down, and stays down until the circuit settles."
                )
            }
            (Step::Disc(_, tile), Status::Scanning) => {
                match machine.table().and_then(|table| table.layout.weight(Player::Human, tile)) {
                    Some(weight) => format!(
                        "X lands on tile {tile}. Its sensor will add {weight} to the address."
                    ),
                    None => format!("X lands on tile {tile}, and its sensor sees it."),
                }
            }
            (Step::Change, _) => explain_change(before.circuit(), machine.circuit()),
            (Step::CycleEnd, _)
                if machine.ports().scan.is_some_and(|it| it.sequencer.is_some()) =>
            {
                machine.explain_cycle()
            }
            (Step::CycleEnd, _) => {
                let (start, end) =
                    (self[self.index_before(Stride::Cycle)].circuit(), machine.circuit());
                match changes(start, end, machine.ports().clock) {
                    changes if changes.is_empty() => {
                        format!("In cycle {}, nothing changes.", end.cycle())
                    }
                    changes => format!("In cycle {}, {changes}.", end.cycle()),
                }
            }
            (Step::Intervention, _) if machine.faults() != before.faults() => {
                let faults = faults(machine).unwrap_or_else(|| "No net is held".to_owned());
                format!("{faults}. The next scan will show the effect.")
            }
            (Step::Reset, Status::HumanToMove) if machine.has_buttons() => {
                "Press any tile, and watch the memory answer.".to_owned()
            }
            (Step::Reset, Status::HumanToMove) => {
                "Put an X on any tile, and watch the discs become an address.".to_owned()
            }
            _ => machine.prompt().to_owned(),
        }
    }
}

impl Machine {
    /// Why the game cannot go on, if the machine has stalled.
    pub fn stall_reason(&self) -> Option<String> {
        if self.status() != Status::Stalled {
            return None;
        }
        let (circuit, lookup) = (self.circuit(), self.lookups().last());
        let symptom = match self.stray() {
            Some(tile) => self.explain_stray(tile),
            None => self.explain_stall(lookup?),
        };
        // The symptom names a violation that certainly caused it.
        let violation = circuit.violations().first().map(ToString::to_string);
        let violation = violation.filter(|it| !symptom.starts_with(it));
        let hazard = circuit.hazards().first().map(ToString::to_string);
        let faults = faults(self).map(|faults| faults + ".");
        Some([violation, Some(symptom), hazard, faults].into_iter().flatten().join(" "))
    }

    /// The tile whose lamp a byte should light.
    fn tile_for(&self, byte: u8) -> Option<Tile> {
        self.table()?.layout.tile(byte)
    }

    /// The start of a sentence about the byte, if the EPROM saw another address than the discs form.
    fn misread(&self, lookup: &Lookup) -> Option<String> {
        let (formed, seen) = self.missed_address(lookup).zip(lookup.address)?;
        Some(format!("The discs form {formed}, but the EPROM saw {seen}, which"))
    }

    fn explain_stray(&self, tile: Tile) -> String {
        let shown = self.shown();
        let effect = match Player::BOTH.map(|player| shown.discs(player).contains(tile)) {
            [true, true] if !self.ports().human_lamps.is_empty() => {
                "has lit both of its lamps".to_owned()
            }
            _ => format!("has changed the lamps to show {}", discs_clause(shown)),
        };
        format!(
            "Tile {tile} was taken, and pressing it {effect}, so the board no longer shows the game."
        )
    }

    fn explain_stall(&self, lookup: &Lookup) -> String {
        let held = self.discs().discs(Player::Machine);
        let lost = held.iter().find(|&tile| !self.shown().discs(Player::Machine).contains(tile));
        let symptom = match (lookup.lamp, lost) {
            (_, Some(tile)) => format!("the machine's lamp on tile {tile} has gone out"),
            (Lamp::Dark, _) if self.has_buttons() => "no new lamp is lit".to_owned(),
            (Lamp::Dark, _) => "no lamp is lit".to_owned(),
            (Lamp::Lit(tile), _) => format!("the lamp lights tile {tile}, which is taken"),
            (Lamp::Several(tiles), _) => format!("lamps {} are all lit", list(tiles.iter())),
            _ if !self.has_steady_lamps() => {
                "the lamps keep changing from cycle to cycle".to_owned()
            }
            (Lamp::Unknown, _) => "the lamps could show anything".to_owned(),
        };
        let violation =
            self.circuit().violations().first().filter(|_| lookup.lamp == Lamp::Unknown);
        let cause = match (violation, lookup.address, lookup.byte) {
            (Some(violation), ..) => return format!("{violation} So {symptom}."),
            _ if lookup.is_spun => "The wheel has stopped on no tile".to_owned(),
            _ if self.table().is_none() => {
                return format!("{} After that, {symptom}.", last_read(lookup));
            }
            (_, None, _) => "The address bus is unknown".to_owned(),
            _ if !lookup.enabled => "The EPROM was not enabled, and drove no byte".to_owned(),
            (_, _, None) => "The EPROM's byte is unknown".to_owned(),
            (_, Some(address), Some(byte)) => {
                let place = self.misread(lookup).unwrap_or_else(|| format!("Address {address}"));
                let named = self.tile_for(byte);
                let remark = if named != lookup.lamp.tile() {
                    return format!("{place} holds {byte:02X}, yet {symptom}.");
                } else if byte == Image::ERASED {
                    ", as an erased cell does"
                } else if named.is_none() {
                    ", and that names no tile"
                } else {
                    ""
                };
                format!("{place} holds {byte:02X}{remark}")
            }
        };
        format!("{cause}, so {symptom}.")
    }

    /// What is wanted next, or how things ended.
    fn prompt(&self) -> &'static str {
        match self.status() {
            Status::HumanToMove => "Your turn.",
            Status::Reaching(_) if self.ports().scan.is_none() => {
                "Your move comes when the circuit has settled."
            }
            Status::Reaching(_) => "Your disc lands when this scan has ended.",
            Status::Spinning => "The wheel is spinning.",
            Status::Scanning if self.has_buttons() => "The machine is about to answer.",
            Status::Scanning => "The machine is about to look the discs up.",
            Status::LampLit(_) => "The machine's disc goes on the lit tile.",
            Status::Over(Ending::Won(Player::Machine)) => {
                "The machine has three in a line, and wins."
            }
            Status::Over(Ending::Won(Player::Human)) => {
                "You have three in a line, and beat the machine."
            }
            Status::Over(Ending::Draw) => "The board is full, so the game is a draw.",
            Status::Stalled => "The machine has stalled.",
            Status::Probed => "The pattern has been looked up.",
        }
    }

    fn explain_reply(&self) -> String {
        let prompt = self.prompt();
        match self.lookups().last() {
            Some(Lookup { lamp: Lamp::Lit(tile), is_spun: true, .. }) => {
                format!("The wheel stopped on {tile}, so that lamp lit and O went there. {prompt}")
            }
            Some(lookup @ Lookup { lamp: Lamp::Lit(tile), .. }) if self.table().is_none() => {
                format!("{} Then lamp {tile} lit. {prompt}", last_read(lookup))
            }
            Some(&Lookup {
                address: Some(address),
                byte: Some(byte),
                lamp: Lamp::Lit(tile),
                ..
            }) => {
                let link = if self.tile_for(byte) == Some(tile) { "so" } else { "yet" };
                format!(
                    "Address {address} holds {byte:02X}, {link} lamp {tile} lit and O went there. {prompt}"
                )
            }
            _ => format!("O went on the lit tile. {prompt}"),
        }
    }

    fn explain_pattern(&self) -> String {
        let Some(lookup) = self.lookups().last() else { return self.prompt().to_owned() };
        if lookup.is_spun {
            return format!(
                "With FIRST on and no discs, the lamps show the wheel: {}.",
                lamp_clause(lookup.lamp)
            );
        }
        if self.table().is_none() {
            return format!("{} After that, {}.", last_read(lookup), lamp_clause(lookup.lamp));
        }
        let (Some(address), Some(byte)) = (lookup.address, lookup.byte) else {
            return self.explain_stall(lookup);
        };

        let place = self
            .misread(lookup)
            .unwrap_or_else(|| format!("These discs form address {address}, which"));
        if !lookup.enabled {
            return format!(
                "{place} holds {:02X}. The turn logic says that it is not the machine's turn, so \
                 the EPROM stays silent.",
                self.image().byte(address as usize)
            );
        }
        let link = if self.tile_for(byte) == lookup.lamp.tile() { "so" } else { "yet" };
        format!("{place} holds {byte:02X}, {link} {}.", lamp_clause(lookup.lamp))
    }

    fn explain_cycle(&self) -> String {
        let circuit = self.circuit();
        let Some(phase) = circuit.phase() else {
            return "The sequencer's outputs are unknown, so nothing is in step.".to_owned();
        };
        let value = |bus| circuit.bus(bus).value();
        let eprom = circuit.memory_output();
        let detail = match phase {
            Phase::Sample => match value(Bus::Registers).and_then(Address::new) {
                Some(discs) => format!(
                    "the tile registers take a snapshot of the sensors: {}",
                    discs_clause(discs)
                ),
                None => "the tile registers have no settled value".to_owned(),
            },
            Phase::Latch => match value(Bus::Address) {
                Some(address) => format!(
                    "the latches open, and the 18 bits reach the EPROM as address {address}"
                ),
                None => "the latches open, but the address is not settled".to_owned(),
            },
            Phase::Read => match (eprom.value(), value(Bus::Address), value(Bus::Data)) {
                (Some(byte), Some(address), _) => {
                    format!(
                        "/OE falls, and the EPROM drives the byte that it holds at {address}: {byte:02X}"
                    )
                }
                (_, _, Some(bus)) if eprom.floating() != 0 => format!(
                    "the turn logic has not enabled the EPROM, so {} {bus:02X}",
                    if bus == 0xFF { "resistors pull the data bus to" } else { "the data bus is" }
                ),
                _ => "/OE falls, but the EPROM's byte is not valid yet".to_owned(),
            },
            Phase::Show => match (value(Bus::Reply), circuit.next_change()) {
                (Some(byte), None) => {
                    let lamp = Lamp::read(circuit);
                    let named = Encoding::Tile.decode(byte as u8).map_or(Lamp::Dark, Lamp::Lit);
                    let link = if lamp == named { "so" } else { "yet" };
                    format!("the reply register now holds {byte:02X}, {link} {}", lamp_clause(lamp))
                }
                (Some(byte), Some(_)) => {
                    format!("the reply register holds {byte:02X}, and the lamps are still settling")
                }
                (None, _) => "the reply register caught data that had not settled".to_owned(),
            },
        };
        format!("{phase}: {detail}.")
    }
}

/// What differs between two moments, apart from one net.
fn changes(before: &Circuit, after: &Circuit, apart_from: Option<Net>) -> String {
    const MOST: usize = 6;
    let groups = after.netlist().ports().groups.iter();
    let signals = groups.filter(|it| it.nets != apart_from.as_slice());
    let changes = signals.filter_map(|signal| {
        let word = signal.read(after.levels());
        let (name, meaning, text) = (&signal.name, &signal.meaning, signal.text(word));
        (word != signal.read(before.levels())).then(|| match signal.bus {
            None if meaning.is_empty() => format!("{name} goes {text}"),
            None => format!("{name} ({meaning}) goes {text}"),
            Some(Bus::Address | Bus::Socket | Bus::Data | Bus::Wheel | Bus::Reply) => {
                format!("{meaning} changes to {text}")
            }
            Some(_) => format!("{meaning} change to {text}"),
        })
    });
    let mut changes: Vec<_> = changes.collect();
    if changes.len() > MOST {
        let others = changes.drain(MOST - 1..).len();
        changes.push(format!("{others} more nets change"));
    }
    list(changes.iter())
}

/// What the memory's pins showed, with no word of why.
pub(crate) fn last_read(lookup: &Lookup) -> String {
    match (lookup.address, lookup.byte) {
        (Some(address), Some(byte)) if lookup.enabled => {
            format!("The memory gave {byte:02X} from address {address}.")
        }
        _ => "The memory gave no valid byte.".to_owned(),
    }
}

fn explain_change(before: &Circuit, after: &Circuit) -> String {
    if let Some(hazard) = after.hazards().get(before.hazards().len()) {
        return hazard.to_string();
    }
    let changes = changes(before, after, None);
    let violations = &after.violations()[before.violations().len().min(after.violations().len())..];
    match violations.first() {
        Some(violation) => violation.to_string(),
        None if changes.is_empty()
            && after.next_change().is_some()
            && after.levels() != before.levels() =>
        {
            format!("At {}, an output changes, and no net does.", after.now())
        }
        None if changes.is_empty() => format!("At {}, every net has settled.", after.now()),
        None => format!("At {}, {changes}.", after.now()),
    }
}

/// Names the faults, if there are any.
fn faults(machine: &Machine) -> Option<String> {
    let faults = machine.faults();
    (!faults.is_empty()).then(|| list(faults.iter().map(Fault::clause)))
}

fn lamp_clause(lamp: Lamp) -> String {
    match lamp {
        Lamp::Dark => "no lamp lights".to_owned(),
        Lamp::Lit(tile) => format!("the lamp under tile {tile} lights"),
        Lamp::Several(tiles) => format!("lamps {} light", list(tiles.iter())),
        Lamp::Unknown => "the lamps are unknown".to_owned(),
    }
}

fn discs_clause(discs: Address) -> String {
    let side = |player: Player| match discs.discs(player) {
        Tiles::NONE => format!("no {}", player.disc()),
        tiles => format!("{} on {}", player.disc(), list(tiles.iter())),
    };
    format!("{}; {}", side(Player::Human), side(Player::Machine))
}
