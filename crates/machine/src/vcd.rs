//! A record as a value change dump, for GTKWave and other waveform viewers.

use std::io;

use chip::{Group, Level, Netlist};
use vcd::{ReferenceIndex, TimescaleUnit, Value, VarType, Writer};

use crate::Record;

impl Record {
    /// Writes every moment as a VCD file, with times in picoseconds and buses as vectors.
    pub fn write_vcd(&self, out: impl io::Write) -> io::Result<()> {
        let circuit = self.now().circuit();
        let mut vcd = Writer::new(out);
        vcd.version(concat!("noughts ", env!("CARGO_PKG_VERSION")))?;
        vcd.timescale(1, TimescaleUnit::PS)?;
        let name = self[0].rig().to_string().replace(|c: char| !c.is_ascii_alphanumeric(), "_");
        vcd.add_module(if name.is_empty() { "board" } else { &name })?;
        let signals = &circuit.netlist().ports().groups;
        let of_nets =
            signals.iter().map(|it| (variable(circuit.netlist(), it), it.nets.len(), Some(it)));
        // A data bus may be pulled up, so that only the EPROM's own outputs ever show z.
        let eprom = (("eprom_out".to_owned(), 0), 8, None);
        let mut traces = Vec::new();
        for ((name, lowest), width, signal) in of_nets.chain([eprom]) {
            let range =
                (width > 1).then_some(ReferenceIndex::Range(lowest + width as i32 - 1, lowest));
            traces.push((
                vcd.add_var(VarType::Wire, width as u32, &name, range)?,
                width,
                signal,
                None,
            ));
        }
        vcd.upscope()?;
        vcd.enddefinitions()?;

        let mut moments = self.moments().map(|moment| moment.circuit()).peekable();
        while let Some(moment) = moments.next() {
            if moments.peek().is_some_and(|next| next.now() == moment.now()) {
                continue;
            }
            vcd.timestamp(moment.now().picos() as u64)?;
            for (id, width, signal, last) in &mut traces {
                let word =
                    signal.map_or_else(|| moment.memory_output(), |it| it.read(moment.levels()));
                if last.replace(word) == Some(word) {
                    continue;
                }
                match *width {
                    1 => vcd.change_scalar(*id, value(word.level(0)))?,
                    width => {
                        vcd.change_vector(*id, (0..width).rev().map(|n| value(word.level(n))))?
                    }
                }
            }
        }
        vcd.flush()
    }
}

/// A group's name as VCD allows it, and the number of its first net.
fn variable(netlist: &Netlist, group: &Group) -> (String, i32) {
    match (group.bus, group.active_high) {
        (None, _) => (netlist.identifier(group.nets[0]).to_owned(), 0),
        (_, Some(0)) => (format!("{}_n", group.name), 1),
        (_, tiles) => (group.name.clone(), tiles.is_some().into()),
    }
}

fn value(level: Level) -> Value {
    match level {
        Level::Low => Value::V0,
        Level::High => Value::V1,
        Level::Floating => Value::Z,
        Level::Unknown => Value::X,
    }
}
