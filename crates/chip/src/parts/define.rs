//! Making sense of an entry.

use std::sync::Arc;

use strings::{either, list};

use super::{
    Behaviour, Datasheet, Entry, EntryError, Family, PartType, Pin, Role,
    entry::{check_name, error, names},
    equations, identify,
    library::LIBRARY,
    table::Table,
    times::Times,
};
use crate::{
    Time,
    cells::{Kind, memory},
};

impl PartType {
    /// The part that an entry defines. `names` are the values that stand for it.
    pub(crate) fn new(names: &[&str], entry: Entry, is_built_in: bool) -> Result<Self, EntryError> {
        let is_name = |it: &&str| {
            it.len() <= 40 && it.bytes().all(|it| it.is_ascii_alphanumeric() || it == b'_')
        };
        if names.is_empty() || !names.iter().all(is_name) {
            return Err("a part's name is up to 40 letters and digits".into());
        }
        // What comes from another entry has no place in this file.
        let has_places = entry.like.is_none();
        let sheet = datasheet(names, inherit(entry)?, is_built_in);
        let sheet = sheet
            .map_err(|error| EntryError { place: error.place.filter(|_| has_places), ..error })?;
        Ok(Self(Arc::new(sheet)))
    }
}

fn inherit(entry: Entry) -> Result<Entry, EntryError> {
    let Some(like) = &entry.like else { return Ok(entry) };
    let base = identify::find(&LIBRARY, |it| it.names.clone(), like.get_ref());
    let (base, ..) = base
        .ok_or_else(|| error(like, format!("there is no built-in part {:.40?}", like.get_ref())))?;
    Ok(entry.with_rest_from(inherit(base.entry())?))
}

fn datasheet(names: &[&str], mut entry: Entry, is_built_in: bool) -> Result<Datasheet, EntryError> {
    let mut pins = pins(&entry)?;
    let is_tabled = entry.cell.is_none() && !entry.has_equations();
    let table = entry.table.as_ref().map(|text| Table::read(text, &pins, is_tabled)).transpose()?;
    let behaviour = match (entry.cell, entry.has_equations(), &table) {
        (Some(_), true, _) => {
            return Err("a part has a cell or equations, but not both".into());
        }
        (Some(kind), ..) => {
            fit_cell(kind, &mut pins)?;
            Behaviour::Cell(kind)
        }
        (None, false, None) => {
            return Err("a part needs logic, a table or a cell".into());
        }
        (None, ..) => {
            if let Some(table) = table.as_ref().filter(|it| it.is_behaviour) {
                entry.logic = table.formulas()?;
            }
            Behaviour::Equations(equations::read(&entry, &mut pins)?.into())
        }
    };
    let passive = entry
        .passive
        .as_ref()
        .map(|it| super::entry::names(it.get_ref()).map_err(|cause| error(it, cause)));
    let passive = passive.transpose()?.unwrap_or_default();
    if let Some(pin) =
        pins.iter().find(|pin| pin.role == Role::Analogue && !passive.contains(&pin.name))
    {
        return Err(format!(
            "nothing uses pin {} ({}): name it VCC, GND or NC, or list it in passive",
            pin.number, pin.name
        )
        .into());
    }
    let [own, hct, ls] = [&entry.times, &entry.hct, &entry.ls]
        .map(|it| it.as_ref().map(|it| Times::read(it, &pins)).transpose());
    let times = [own?, hct?, ls?];
    if times[0].is_none() && !matches!(entry.cell, Some(Kind::Memory | Kind::Timer)) {
        return Err("a part needs its longest delay in ns, as in times = { delay = 25 }".into());
    }
    Ok(Datasheet {
        names: names.iter().map(|&it| it.to_owned()).collect(),
        about: strings::printable(entry.about.as_deref().unwrap_or_default()),
        is_built_in,
        family: family(&entry)?,
        grades: grades(&entry)?,
        stand_in: entry.stand_in.map(strings::printable),
        inputs: in_line_order(&pins, |pin| pin.input.map(usize::from)),
        outputs: in_line_order(&pins, Pin::output),
        pins,
        behaviour,
        times,
        table,
        cells: Default::default(),
        joins: Default::default(),
    })
}

/// The pins that have a line, in the order of those.
pub(super) fn in_line_order(pins: &[Pin], line: fn(&Pin) -> Option<usize>) -> Vec<Pin> {
    let mut pins: Vec<_> = pins.iter().filter(|pin| line(pin).is_some()).cloned().collect();
    pins.sort_by_key(line);
    pins
}

/// Every pin is passive until the part's behaviour uses it.
fn pins(entry: &Entry) -> Result<Vec<Pin>, EntryError> {
    let text = entry.pins.as_ref().ok_or("a part needs its pins, from pin 1 on".to_owned())?;
    let mut pins: Vec<Pin> = Vec::new();
    for (number, name) in (1..).zip(names(text.get_ref()).map_err(|cause| error(text, cause))?) {
        check_name(&name).map_err(|cause| error(text, cause))?;
        let role = match &*name {
            "NC" => Role::Unused,
            _ if pins.iter().any(|pin| pin.name == name) => {
                return Err(error(text, format!("two pins are named {name}")));
            }
            "GND" => Role::Ground,
            "VCC" => Role::Supply,
            "VPP" | "/PGM" | "/WE" if entry.cell == Some(Kind::Memory) => Role::Supply,
            _ => Role::Analogue,
        };
        pins.push(Pin { number, name, role, input: None, port: (0, 0) });
    }
    Ok(pins)
}

/// Numbers some pins as the inputs or as the outputs, group by group. Returns how many there are.
pub(super) fn number_pins(pins: &mut [Pin], groups: Vec<Vec<usize>>, are_outputs: bool) -> u8 {
    let mut line = 0;
    for (port, mut group) in groups.into_iter().enumerate() {
        let numbers = |name: &str| -> Vec<u64> {
            name.split(|c: char| !c.is_ascii_digit()).flat_map(str::parse).collect()
        };
        group.sort_by_key(|&at| numbers(&pins[at].name));
        for (place, at) in group.into_iter().enumerate() {
            let pin = &mut pins[at];
            pin.port = (port, place);
            (pin.role, pin.input) = if are_outputs {
                (Role::Output(line), pin.input)
            } else {
                (Role::Input(line), Some(line))
            };
            line += 1;
        }
    }
    line
}

/// Puts each pin on the cell's port that has its name.
fn fit_cell(kind: Kind, pins: &mut [Pin]) -> Result<(), String> {
    let named = |stem: &str| -> Vec<usize> {
        (0..pins.len()).filter(|&at| pins[at].stem() == stem).collect()
    };
    let inputs: Vec<_> = kind.ports().iter().map(|(stem, _)| named(stem)).collect();
    let outputs: Vec<_> = kind.outputs().iter().map(|stem| named(stem)).collect();
    let counts = |groups: &[Vec<usize>]| groups.iter().map(Vec::len).collect::<Vec<_>>();
    let fits = match (kind, &counts(&inputs)[..], &counts(&outputs)[..]) {
        (Kind::Memory, [1..=19, 1, 1], [8]) | (Kind::Timer, [1], [1]) => true,
        (
            Kind::FlipFlop | Kind::Latch,
            &[lanes @ 1..=12, clocks @ 1..=12, ref others @ ..],
            &[q, ref inverse @ ..],
        ) => {
            let is_shared = |count: &usize| [0, 1, clocks].contains(count);
            lanes == q
                && lanes % clocks == 0
                && others.iter().all(is_shared)
                && inverse.iter().all(|it| [0, q].contains(it))
        }
        _ => false,
    };
    if !fits {
        let stems = kind.ports().iter().map(|(stem, _)| stem).chain(kind.outputs());
        return Err(format!("its pins do not suit that cell, whose own are named {}", list(stems)));
    }
    number_pins(pins, inputs, false);
    number_pins(pins, outputs, true);
    Ok(())
}

fn family(entry: &Entry) -> Result<Option<&'static str>, EntryError> {
    let names = Family::ALL.map(|it| it.name);
    match &entry.family {
        None if entry.cell == Some(Kind::Memory) => Ok(Some(Family::MEMORY.name)),
        None => Ok(Some(Family::HC.name)),
        Some(text) if text.get_ref() == "none" => Ok(None),
        Some(text) => {
            match names.into_iter().find(|name| name.eq_ignore_ascii_case(text.get_ref())) {
                None => Err(error(text, format!("a family is {}", either(names)))),
                name => Ok(name),
            }
        }
    }
}

fn grades(entry: &Entry) -> Result<Vec<memory::Timing>, String> {
    let listed = entry.grades.iter().flat_map(|it| it.get_ref()).map(|times| {
        let [access, enable, float] = times.map(|nanos| Time::from_nanos(nanos.into()));
        memory::Timing { access, enable, float }
    });
    let mut grades: Vec<_> = listed.filter(|it| it.access > Time::ZERO).collect();
    grades.sort_by_key(|it| it.access);
    if grades.is_empty() == (entry.cell == Some(Kind::Memory)) {
        return Err("a memory, and nothing else, lists its tACC, tOE and tDF, as in grades = [[150, 70, 50]]".to_owned());
    }
    Ok(grades)
}
