//! Which signals the waveform shows, and how each is read.

use std::collections::HashSet;

use chip::{Bus, Group, Levels, Netlist, Phase, Wire, Word};
use derive_more::Deref;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Kind {
    Net,
    /// A net that the user asked for.
    Added,
    /// Several nets, into which it can be expanded.
    Group,
    /// One net of an expanded group.
    Member,
}

#[derive(Deref)]
pub(super) struct Row {
    pub(super) kind: Kind,
    #[deref]
    group: Group,
    /// Whether to show what the driver puts out, rather than the level on the net.
    driven: bool,
}

impl Row {
    pub(super) fn read(&self, levels: &Levels, driven: &Levels) -> Word {
        self.group.read(if self.driven { driven } else { levels })
    }

    pub(super) fn text(&self, word: Word) -> String {
        match (self.kind, self.bus) {
            (Kind::Group, Some(_)) => self.group.text(word),
            // The sequencer is the one group that is no bus.
            (Kind::Group, None) => {
                Phase::of(word).map_or("unknown".to_owned(), |it| it.to_string())
            }
            _ => word.level(0).to_string(),
        }
    }

    fn of(group: &Group) -> Self {
        let kind = if group.bus.is_some() { Kind::Group } else { Kind::Net };
        Self { kind, group: group.clone(), driven: false }
    }

    fn named(mut self, name: &str, meaning: &str) -> Self {
        (self.group.name, self.group.meaning) = (name.to_owned(), meaning.to_owned());
        self
    }
}

/// The rows from the clock to the lamps, and then any nets that the board's file says nothing of.
fn in_order_of_flow(netlist: &Netlist) -> Vec<Row> {
    let (signals, ports) = (&netlist.ports().groups, netlist.ports());
    let bus = |bus| signals.iter().find(|signal| signal.bus == Some(bus)).map(Row::of);
    let singles = || signals.iter().filter(|signal| signal.bus.is_none());
    let net = |net| singles().find(|signal| signal.nets == [net]).map(Row::of);
    let sequencer = ports.scan.and_then(|scan| scan.sequencer);

    let mut rows: Vec<_> = ports.clock.and_then(net).into_iter().collect();
    rows.extend(sequencer.and_then(|nets| {
        let group = Group { nets: nets.to_vec(), ..net(nets[0])?.group };
        let both = Row { kind: Kind::Group, group, driven: false };
        Some(both.named("sequencer", "the two nets that name the cycle"))
    }));
    let inputs = [Bus::Wheel, Bus::Sensors, Bus::Buttons, Bus::Registers, Bus::Address];
    rows.extend(inputs.into_iter().filter_map(bus));
    let is_shown =
        |rows: &[Row], signal: &Group| rows.iter().any(|row| row.nets.contains(&signal.nets[0]));
    let results =
        [(ports.win, "win", "the lamp for a win"), (ports.draw, "draw", "the lamp for a draw")];
    let results: Vec<_> = (results.into_iter())
        .filter_map(|(lamp, name, meaning)| {
            Some(net(lamp?.signal(netlist).0)?.named(name, meaning))
        })
        .collect();
    let traced: Vec<_> = singles()
        .filter(|it| it.is_traced && !is_shown(&rows, it) && !is_shown(&results, it))
        .collect();
    rows.extend(traced.into_iter().map(Row::of));
    for (name, meaning) in
        [("/CE", "the EPROM's chip enable"), ("/OE", "the EPROM's output enable")]
    {
        if let Some(Wire::Net(enable)) = netlist.memory().and_then(|part| part.wire_on(name))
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
    if !signals.iter().any(|signal| signal.is_listed) {
        let rest: Vec<_> = singles().filter(|signal| !is_shown(&rows, signal)).collect();
        rows.extend(rest.into_iter().map(Row::of));
    }
    rows
}

pub(super) fn of(netlist: &Netlist, added: &[String], expanded: &HashSet<String>) -> Vec<Row> {
    let single = |name: &String| {
        let nets = vec![netlist.nets().find(|&net| netlist.name(net) == name)?];
        let group = Group { name: name.clone(), nets, ..Group::default() };
        Some(Row { kind: Kind::Added, group, driven: false })
    };
    let mut all: Vec<_> = added.iter().filter_map(single).collect();
    for row in in_order_of_flow(netlist) {
        let open = row.kind == Kind::Group && expanded.contains(&row.name);
        let is_tied_pin = |net| row.bus == Some(Bus::Address) && netlist.rail(net).is_some();
        let bits = row.nets.iter().enumerate().rev().filter(|_| open).map(|(line, &net)| {
            let name =
                if is_tied_pin(net) { format!("A{line}") } else { netlist.name(net).to_owned() };
            let group = Group { name, nets: vec![net], ..row.group.clone() };
            Row { kind: Kind::Member, group, driven: row.driven }
        });
        let bits: Vec<_> = bits.collect();
        all.push(row);
        all.extend(bits);
    }
    all
}
