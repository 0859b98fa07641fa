//! Which signals the waveform shows, and how each is read.

use std::{collections::HashSet, sync::Arc};

use chip::{Bus, Levels, Net, Netlist, Phase, Wire, Word};
use machine::Signal;

#[derive(Clone, Copy, Default, PartialEq)]
pub(super) enum Kind {
    #[default]
    Net,
    /// A net that the user asked for.
    Added,
    /// Several nets, into which it can be expanded.
    Group,
    /// One net of an expanded group.
    Member,
}

#[derive(Default)]
pub(super) struct Row {
    pub(super) kind: Kind,
    pub(super) name: String,
    pub(super) meaning: String,
    pub(super) bus: Option<Bus>,
    nets: Vec<Net>,
    /// Whether to show what the driver puts out, rather than the level on the net.
    driven: bool,
    /// Words the value. The sequencer has none, and is worded as a phase.
    signal: Option<Signal>,
}

impl Row {
    pub(super) fn read(&self, levels: &Levels, driven: &Levels) -> Word {
        if self.driven { driven } else { levels }.word(&self.nets)
    }

    pub(super) fn is_floating(&self, word: Word) -> bool {
        word.floating().count_ones() as usize == self.nets.len()
    }

    pub(super) fn text(&self, word: Word) -> String {
        match (self.kind, &self.signal) {
            (Kind::Group, Some(signal)) => signal.text(word),
            (Kind::Group, None) => {
                Phase::of(word).map_or("unknown".to_owned(), |it| it.to_string())
            }
            _ => word.level(0).to_string(),
        }
    }

    fn of(signal: &Signal) -> Self {
        Self {
            name: signal.name().to_owned(),
            meaning: signal.meaning().to_owned(),
            kind: if signal.bus().is_some() { Kind::Group } else { Kind::Net },
            bus: signal.bus(),
            nets: signal.nets().to_vec(),
            driven: false,
            signal: Some(signal.clone()),
        }
    }

    fn named(self, name: &str, meaning: &str) -> Self {
        Self { name: name.to_owned(), meaning: meaning.to_owned(), ..self }
    }
}

/// The rows from the clock to the lamps, and then any nets that the board's file says nothing of.
fn in_order_of_flow(netlist: &Arc<Netlist>) -> Vec<Row> {
    let (signals, ports) = (Signal::all(netlist), netlist.ports());
    let bus = |bus| signals.iter().find(|signal| signal.bus() == Some(bus)).map(Row::of);
    let singles = || signals.iter().filter(|signal| signal.bus().is_none());
    let net = |net| singles().find(|signal| signal.nets() == [net]).map(Row::of);
    let sequencer = ports.scan.and_then(|scan| scan.sequencer);

    let mut rows: Vec<_> = ports.clock.and_then(net).into_iter().collect();
    rows.extend(sequencer.and_then(|nets| {
        let both = Row { nets: nets.to_vec(), kind: Kind::Group, signal: None, ..net(nets[0])? };
        Some(both.named("sequencer", "the two nets that name the cycle"))
    }));
    let inputs = [Bus::Wheel, Bus::Sensors, Bus::Buttons, Bus::Registers, Bus::Address];
    rows.extend(inputs.into_iter().filter_map(bus));
    let is_shown =
        |rows: &[Row], signal: &Signal| rows.iter().any(|row| row.nets.contains(&signal.nets()[0]));
    let results =
        [(ports.win, "win", "the lamp for a win"), (ports.draw, "draw", "the lamp for a draw")];
    let results: Vec<_> = (results.into_iter())
        .filter_map(|(lamp, name, meaning)| {
            Some(net(lamp?.signal(netlist).0)?.named(name, meaning))
        })
        .collect();
    let traced: Vec<_> = singles()
        .filter(|it| it.group().is_traced && !is_shown(&rows, it) && !is_shown(&results, it))
        .collect();
    rows.extend(traced.into_iter().map(Row::of));
    for (name, meaning) in
        [("/CE", "the EPROM's chip enable"), ("/OE", "the EPROM's output enable")]
    {
        let pin = netlist.memory().and_then(|part| part.pins().find(|pin| pin.0.name() == name));
        if let Some((_, Wire::Net(enable))) = pin
            && rows.iter().all(|row| row.nets != [enable])
        {
            rows.extend(net(enable).map(|row| row.named(name, meaning)));
        }
    }
    if let Some(pins) = bus(Bus::Socket).or(bus(Bus::Data)) {
        rows.push(Row { driven: true, ..pins }.named("EPROM", "what the EPROM itself drives"));
    }
    rows.extend([Bus::Data, Bus::Reply, Bus::Lamps, Bus::HumanLamps].into_iter().filter_map(bus));
    rows.extend(results);
    if !signals.iter().any(|signal| signal.group().is_listed) {
        let rest: Vec<_> = singles().filter(|signal| !is_shown(&rows, signal)).collect();
        rows.extend(rest.into_iter().map(Row::of));
    }
    rows
}

pub(super) fn of(netlist: &Arc<Netlist>, added: &[String], expanded: &HashSet<String>) -> Vec<Row> {
    let single = |name: &String| {
        let nets = vec![netlist.nets().find(|&net| netlist.name(net) == name)?];
        Some(Row { kind: Kind::Added, name: name.clone(), nets, ..Row::default() })
    };
    let mut all: Vec<_> = added.iter().filter_map(single).collect();
    for row in in_order_of_flow(netlist) {
        let open = row.kind == Kind::Group && expanded.contains(&row.name);
        let is_tied_pin = |net| row.bus == Some(Bus::Address) && netlist.rail(net).is_some();
        let bits = row.nets.iter().enumerate().rev().filter(|_| open).map(|(line, &net)| Row {
            name: if is_tied_pin(net) { format!("A{line}") } else { netlist.name(net).to_owned() },
            kind: Kind::Member,
            meaning: row.meaning.clone(),
            nets: vec![net],
            signal: None,
            ..row
        });
        let bits: Vec<_> = bits.collect();
        all.push(row);
        all.extend(bits);
    }
    all
}
