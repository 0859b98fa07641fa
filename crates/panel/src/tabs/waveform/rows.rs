//! Which signals the waveform shows, and how each is read.

use std::collections::HashSet;

use chip::{Bus, Levels, Net, Netlist, Phase, Word};
use machine::Signal;

pub(super) struct Row {
    pub(super) name: String,
    pub(super) meaning: &'static str,
    /// The key by which it expands into its nets, unless it is one net.
    pub(super) group: Option<&'static str>,
    /// The group that it was expanded from.
    pub(super) parent: Option<&'static str>,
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
        match (self.group, &self.signal) {
            (None, _) => word.level(0).to_string(),
            (_, Some(signal)) => signal.text(word),
            (_, None) => Phase::of(word).map_or("unknown".to_owned(), |phase| phase.to_string()),
        }
    }

    fn of(signal: &Signal) -> Self {
        Self {
            name: signal.name().to_owned(),
            meaning: signal.meaning(),
            group: signal.bus().map(|_| signal.name()),
            parent: None,
            bus: signal.bus(),
            nets: signal.nets().to_vec(),
            driven: false,
            signal: Some(signal.clone()),
        }
    }

    fn named(self, name: &'static str, meaning: &'static str) -> Self {
        Self { name: name.to_owned(), meaning, group: self.group.map(|_| name), ..self }
    }
}

pub(super) fn of(netlist: &'static Netlist, expanded: &HashSet<&'static str>) -> Vec<Row> {
    let signals = Signal::all(netlist);
    let row = |name: &str| signals.iter().find(|signal| signal.name() == name).map(Row::of);
    let sequencer = row("PA").zip(row("PB")).map(|(pa, pb)| {
        let both = Row { nets: [pa.nets, pb.nets].concat(), group: Some(""), signal: None, ..pa };
        both.named("sequencer", "PA and PB, which name the cycle")
    });
    let output_enable =
        row("PA").map(|pa| pa.named("/OE", "the EPROM's output enable, which is PA"));
    let eprom = row("socket")
        .or(row("data"))
        .map(|pins| Row { driven: true, ..pins }.named("EPROM", "what the EPROM itself drives"));
    // With no clock there is room for the turn logic, and it is what sets the pace.
    let turn_logic =
        ["XEVEN", "OODD", "EQUAL"].map(|name| row(name).filter(|_| sequencer.is_none()));
    let rows = [row("CLK"), sequencer, row("sensors"), row("registers"), row("address")]
        .into_iter()
        .chain(turn_logic);
    let rows =
        rows.chain([row("/CE"), output_enable, eprom, row("data"), row("reply"), row("lamps")]);

    let mut all = Vec::new();
    for row in rows.flatten() {
        let open = row.group.is_some_and(|group| expanded.contains(group));
        let bits = row.nets.iter().rev().filter(|_| open).map(|&net| Row {
            name: netlist.name(net).to_owned(),
            group: None,
            parent: row.group,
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
