//! A record as a value change dump, for GTKWave and other waveform viewers.

use std::io;

use chip::{Bus, Level};
use vcd::{ReferenceIndex, TimescaleUnit, Value, VarType, Writer};

use crate::{Record, Signal, signal::identifier};

impl Record {
    /// Writes every moment as a VCD file, with times in picoseconds and buses as vectors.
    pub fn write_vcd(&self, out: impl io::Write) -> io::Result<()> {
        let circuit = self.now().circuit();
        let mut vcd = Writer::new(out);
        vcd.version(concat!("noughts ", env!("CARGO_PKG_VERSION")))?;
        vcd.timescale(1, TimescaleUnit::PS)?;
        vcd.add_module(&circuit.design().board.to_string())?;
        let mut traces = Vec::new();
        let signals = Signal::all(circuit.netlist());
        // The data bus is pulled up, so only the EPROM's own outputs ever show z.
        let eprom = ("eprom_out".to_owned(), circuit.netlist().bus(Bus::Socket), true);
        let nets = signals.iter().map(|signal| match signal.bus() {
            Some(Bus::Lamps) => ("lamps_n".to_owned(), signal.nets(), false),
            _ => (identifier(signal.name()), signal.nets(), false),
        });
        for (name, nets, driven) in nets.chain([eprom]) {
            // Lamps are numbered as their tiles are.
            let lowest = i32::from(name == "lamps_n");
            let range = ReferenceIndex::Range(lowest + nets.len() as i32 - 1, lowest);
            let range = (nets.len() > 1).then_some(range);
            let id = vcd.add_var(VarType::Wire, nets.len() as u32, &name, range)?;
            traces.push((id, nets, driven, None));
        }
        vcd.upscope()?;
        vcd.enddefinitions()?;

        let mut moments = self.moments().map(|moment| moment.circuit()).peekable();
        while let Some(moment) = moments.next() {
            if moments.peek().is_some_and(|next| next.now() == moment.now()) {
                continue;
            }
            vcd.timestamp(moment.now().picos() as u64)?;
            for (id, nets, driven, last) in &mut traces {
                let word = if *driven { moment.driven() } else { moment.levels() }.word(nets);
                if last.replace(word) == Some(word) {
                    continue;
                }
                match nets.len() {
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

fn value(level: Level) -> Value {
    match level {
        Level::Low => Value::V0,
        Level::High => Value::V1,
        Level::Floating => Value::Z,
        Level::Unknown => Value::X,
    }
}
