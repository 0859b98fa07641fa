//! One part by itself, to try it against its function table.

#[cfg(test)]
mod tests;

use crate::{
    Astable, Entry, EntryError, Identity, Level, Netlist, PartType, Time, Word,
    circuit::Engine,
    netlist::OUTSIDE,
    parts::table::Row,
    wiring::{Device, GND, Ic, Input, VCC, Wiring},
};

/// Longer than any time that an entry can give.
const LONG_ENOUGH: Time = Time::from_nanos(20_000);
/// Each input that a row does not care about is tried both ways, in every mix of up to this many.
const MOST_MIXED: usize = 6;

impl PartType {
    /// The part that an entry defines, if that agrees with its function table. `names` are the values that stand for it.
    pub fn define(names: &[&str], entry: Entry) -> Result<Self, EntryError> {
        let part = Self::new(names, entry, false)?;
        part.test().map(|()| part)
    }

    /// Applies the rows of its function table in order, to each of its sections.
    pub(crate) fn test(&self) -> Result<(), EntryError> {
        let Some(table) = self.table().filter(|it| !it.is_behaviour) else { return Ok(()) };
        for heading in &table.headings {
            let mut bench = Bench::of(
                self.into(),
                Some(Astable::new(1e3, 1e3, 1e-6)).filter(|_| self.is_timer()),
                Vec::new(),
            );
            table.rows.iter().try_for_each(|row| {
                bench.try_row(heading, row).map_err(|cause| table.error_at(row, cause))
            })?;
        }
        Ok(())
    }
}

pub(crate) struct Bench {
    netlist: Netlist,
    engine: Engine,
}

impl Bench {
    /// Gives each pin a net, and drives the inputs from outside.
    fn of(identity: Identity, astable: Option<Astable>, memory: Vec<u8>) -> Self {
        let names = vec!["GND".to_owned(), "VCC".to_owned()];
        let mut wiring = Wiring { names, starts_unknown: true, ..Wiring::default() };
        let node = |pin: &crate::Pin| match pin.name() {
            "GND" => Some(GND),
            "VCC" => Some(VCC),
            name => Some(wiring.add_node(name)),
        };
        let nodes = identity.part_type.pins().iter().map(node).collect();
        let access = identity.timing().map_or(Time::ZERO, |grade| grade.access);
        let (reference, (value, job)) = ("U1".to_owned(), Default::default());
        let ic = Ic { device: Device { reference, value, job, identity, astable }.into(), nodes };
        let input = |pin| Some(Input { net: ic.node(pin)?, drives: Some([Level::Unknown; 2]) });
        wiring.inputs = ic.part_type().inputs().iter().map(input).collect();
        wiring.ics.push(ic);
        let netlist = Netlist::compile(&wiring).expect("one part is within the limits");
        Self { engine: Engine::new(&netlist, Time::ZERO, access, &memory.into(), None), netlist }
    }

    fn try_row(&mut self, [inputs, outputs]: &[Vec<String>; 2], row: &Row) -> Result<(), String> {
        let part = &self.netlist.parts()[0];
        let pin = |name: &String| part.part_type().pin(name).expect("the heading has been checked");
        let lines = inputs
            .iter()
            .map(|name| pin(name).input.ok_or_else(|| format!("{name} is not an input")));
        let (lines, [given, expected]) = (lines.collect::<Result<Vec<_>, _>>()?, &row.levels);
        // An edge cannot be made twice.
        let has_edge = given.iter().any(|&it| "^V".contains(it));
        let free = if has_edge {
            0
        } else {
            given.iter().filter(|&&it| it == 'X').count().min(MOST_MIXED)
        };
        for mix in 0..1 << free {
            for is_after_edge in [false, true] {
                let mut choices = (0..MOST_MIXED).cycle().map(|bit| mix >> bit & 1 == 1);
                for (line, letter) in lines.iter().zip(given) {
                    let level = match letter {
                        'Z' => Level::Floating,
                        'X' => choices.next().unwrap_or_default().into(),
                        _ => (*letter == 'H' || *letter == if is_after_edge { '^' } else { 'V' })
                            .into(),
                    };
                    self.engine.set(&self.netlist, OUTSIDE, 1 << line, Word::all(1 << line, level));
                }
                self.engine.run_until(&self.netlist, self.engine.now + LONG_ENOUGH);
            }
            for (name, &letter) in
                outputs.iter().zip(expected).filter(|(_, letter)| **letter != 'X')
            {
                let level = self.engine.levels.wire(part.wire(pin(name)));
                if level
                    != [Level::Low, Level::High, Level::Floating]["LHZ".find(letter).unwrap_or(0)]
                {
                    return Err(format!(
                        "this row gives {name} as {letter}, but the part leaves it {level}"
                    ));
                }
            }
        }
        Ok(())
    }
}
