//! Reading a board file, which is TOML.

use chip::{Frequency, PartType, Role};
use serde::Deserialize;
use toml::Spanned;

use crate::{
    component::{Component, Kind, MAX_PINS},
    description::{Description, Game, LONGEST_LIST, PartKeys, Scan, Text, Word, run},
    error::Refusal,
    kicad,
    wiring::timer,
};

const FORMAT: i64 = 1;
const MAX_MODELS: usize = 64;

/// The one key that a file of any release has.
#[derive(Deserialize)]
struct Version {
    format: Option<Spanned<i64>>,
}

pub(crate) fn read(
    source: &str,
    netlist: impl FnOnce(&str) -> Result<Vec<u8>, String>,
) -> Result<Description, Refusal> {
    let format = parse::<Version>(source)?.format.unwrap_or(Spanned::new(0..0, 0));
    if *format.get_ref() != FORMAT {
        let cause = match format.get_ref() {
            ..FORMAT => format!("a board file starts with format = {FORMAT}"),
            later => {
                format!("format {later} comes from a later release: this one reads format {FORMAT}")
            }
        };
        return Err(Refusal::at(&format, cause));
    }

    let mut board = Description { source: source.to_owned(), ..parse(source)? };
    if let Some(extra) = board.signals.get(LONGEST_LIST) {
        return Err(extra.name.error(format!("the limit is {LONGEST_LIST} signals")));
    } else if let Some(wide) = board.signals.iter().find(|signal| signal.nets.len() > 32) {
        return Err(wide.name.error("a signal has at most 32 nets"));
    }
    check_game(&board.game)?;
    board.components = components(&board, netlist)?;
    board.clock = clock(&board)?;
    if let Some(spin) = &board.game.spin
        && (board.game.first.is_none() || board.game.x.is_empty() || board.clock.is_some())
    {
        return Err(spin.error("only a disc machine with game.first and no clock can have a wheel"));
    } else if let Some(scan) = &board.scan {
        check_scan(scan.get_ref(), &board).map_err(|cause| Refusal::at(scan, cause))?;
    }
    Ok(board)
}

fn parse<'a, T: Deserialize<'a>>(source: &'a str) -> Result<T, Refusal> {
    toml::from_str(source).map_err(|error| Refusal {
        offset: error.span().map(|span| span.start),
        cause: error.message().replace("field", "key").chars().take(300).collect(),
    })
}

fn check_game(game: &Game) -> Result<(), Refusal> {
    let refuse = |offset, cause: &str| Err(Refusal { offset, cause: cause.to_owned() });
    let Game { x, o, buttons, lamps, human_lamps, .. } = game;
    if buttons.offset.is_some() && x.offset.or(o.offset).is_some() {
        return refuse(buttons.offset, "a machine has buttons, or x and o for discs, but not both");
    } else if let Some(lone) = x.offset.xor(o.offset) {
        return refuse(Some(lone), "a disc machine needs both game.x and game.o");
    }
    let keys = ["x", "o", "buttons", "lamps", "human_lamps"];
    for (key, list) in keys.into_iter().zip([x, o, buttons, lamps, human_lamps]) {
        if list.offset.is_some() && list.len() != 9 {
            let cause = format!("game.{key} needs nine terminals, and has {}", list.len());
            return refuse(list.offset, &cause);
        }
    }
    Ok(())
}

fn check_scan(scan: &Scan, board: &Description) -> Result<(), &'static str> {
    if board.clock.is_none() || !board.game.buttons.is_empty() {
        Err("only a disc machine with a clock can have a scan")
    } else if !(1..=256).contains(&scan.cycles) {
        Err("a scan lasts from 1 to 256 cycles")
    } else if !scan.sequencer.is_empty() && (scan.sequencer.len(), scan.cycles) != (2, 4) {
        Err("a sequencer is the two nets of a Johnson counter, in a scan of four cycles")
    } else {
        Ok(())
    }
}

/// What the file leaves out comes from a 555 that runs freely, if the board has one.
fn clock(board: &Description) -> Result<Option<(Text, Frequency)>, Refusal> {
    let Some(keys) = &board.clock_keys else { return Ok(timer::clock(board, None)) };
    let net = keys.net.clone();
    Ok(Some(match &keys.frequency {
        Some(word) => (net, word.get_ref().parse().map_err(|error| Refusal::at(word, error))?),
        None => timer::clock(board, Some(&net)).unwrap_or((net, Frequency::default())),
    }))
}

fn models(board: &Description) -> Result<Vec<PartType>, Refusal> {
    if let Some(extra) = board.models.keys().nth(MAX_MODELS) {
        return Err(Refusal::at(extra, format!("the limit is {MAX_MODELS} models")));
    }
    let mut models = Vec::new();
    for (key, entry) in &board.models {
        let names = Vec::from_iter(key.get_ref().split_whitespace());
        models.push(PartType::define(&names, entry.clone()).map_err(|error| {
            let (start, below) = error.place.unwrap_or((key.span().start, 0));
            let skipped = board.source[start..].split_inclusive('\n').take(below).map(str::len);
            let cause = format!("in the model {:.40}, {error}", key.get_ref());
            Refusal { offset: Some(start + skipped.sum::<usize>()), cause }
        })?);
    }
    Ok(models)
}

fn components(
    board: &Description,
    netlist: impl FnOnce(&str) -> Result<Vec<u8>, String>,
) -> Result<Vec<Component>, Refusal> {
    let models = models(board)?;
    match (&board.netlist, board.parts.is_empty()) {
        (Some(name), true) => {
            let path = name.get_ref();
            let bytes =
                netlist(path).map_err(|cause| Refusal::at(name, format!("{path}: {cause}")))?;
            let mut all =
                kicad::read(&bytes, &models).map_err(|error| format!("{path}: {error}"))?;
            kicad::part_rails(&mut all, [&board.vcc, &board.gnd]);
            Ok(all)
        }
        (Some(name), false) => {
            Err(Refusal::at(name, "a board file names a netlist or lists its parts, but not both"))
        }
        (None, true) => Err("the file names no netlist and lists no parts".into()),
        (None, false) => {
            let (mut parts, mut all) = (Vec::from_iter(&board.parts), Vec::new());
            parts.sort_by_key(|(key, _)| key.span().start);
            for (key, part) in parts {
                add_parts(key, part, &models, &mut all)?;
            }
            Ok(all)
        }
    }
}

/// The names between a word's spaces, with their runs written out.
fn names(word: &Word) -> Result<Vec<String>, Refusal> {
    let mut names = Vec::new();
    for name in word.get_ref().split_whitespace() {
        names.extend(run(name, names.len()).map_err(|cause| Refusal::at(word, cause))?);
    }
    Ok(names)
}

/// Adds the parts of one table. Its key may name several, and so may each key of its pins; the
/// nets are then dealt out in order, or one net serves them all.
fn add_parts(
    key: &Word,
    keys: &PartKeys,
    models: &[PartType],
    all: &mut Vec<Component>,
) -> Result<(), Refusal> {
    let references = names(key)?;
    if references.is_empty() {
        return Err(Refusal::at(key, "a part needs a reference"));
    }
    let (mut rows, mut count) = (Vec::new(), 0);
    for (pins, nets) in &keys.pins {
        let named = names(pins)?;
        count += named.len();
        if named.is_empty() || count > MAX_PINS {
            let cause = format!("each key names a pin, up to the limit of {MAX_PINS} pins");
            return Err(Refusal::at(pins, cause));
        }
        let wanted = named.len() * references.len();
        let is_whole = wanted == 1 || nets.get_ref().is_empty();
        let wires = if is_whole { vec![nets.get_ref().clone()] } else { names(nets)? };
        if wires.len() != wanted && wires.len() != 1 {
            return Err(Refusal::at(nets, format!("{wanted} pins are given {} nets", wires.len())));
        }
        rows.push((pins, named, wires));
    }
    // Each part meets the limits before the next is made, as a short table can name very many.
    for (place, reference) in references.into_iter().enumerate() {
        let (value, job) = (keys.value.clone(), keys.job.clone());
        let mut part = Component { reference, value, job, ..Component::default() };
        part.identify(models);
        let kind = part.kind();
        for (pins, named, wires) in &rows {
            for (at, name) in (place * named.len()..).zip(named) {
                let number = pin_number(&part.reference, &kind, name, count <= 2)
                    .map_err(|cause| Refusal::at(pins, cause))?;
                if part.net(&number).is_some() {
                    let cause = format!("pin {name} of {} is given twice", part.reference);
                    return Err(Refusal::at(pins, cause));
                }
                part.pins.push((number, wires[at % wires.len()].clone()));
            }
        }
        complete(&mut part, keys.unused.as_deref());
        part.add_to(all).map_err(|cause| Refusal::at(key, cause))?;
    }
    Ok(())
}

/// The number of a pin that is given by its number or its name. The `/` of a name may be left out.
/// A part `is_plain` if it has at most two pins.
fn pin_number(reference: &str, kind: &Kind, name: &str, is_plain: bool) -> Result<String, String> {
    let names: Vec<(String, &str)> = match kind {
        Kind::Ic(identity) => {
            let pins = identity.part_type.pins().iter();
            pins.map(|pin| (pin.number().to_string(), pin.name())).collect()
        }
        // An LED of several colours has more pins, which go by their numbers or by names such as A1 and RK.
        Kind::Led | Kind::Diode if is_plain && !name.starts_with(|c: char| c.is_ascii_digit()) => {
            vec![("1".to_owned(), "K"), ("2".to_owned(), "A")]
        }
        Kind::Hall => {
            (1..).map(|number: u8| number.to_string()).zip(["VCC", "GND", "OUT"]).collect()
        }
        _ => return Ok(name.to_owned()),
    };
    let exact = names.iter().find(|pin| pin.0 == name || pin.1.eq_ignore_ascii_case(name));
    let loose =
        || names.iter().find(|pin| pin.1.trim_start_matches('/').eq_ignore_ascii_case(name));
    exact.or_else(loose).map(|pin| pin.0.clone()).ok_or_else(|| {
        let all = names.iter().map(|pin| pin.1).collect::<Vec<_>>().join(" ");
        format!("{reference} has no pin {name:?}: its pins, from 1, are {all}")
    })
}

/// Wires what a schematic leaves out: an IC's power, and its unused inputs. An empty net is none.
fn complete(part: &mut Component, unused: Option<&str>) {
    if let Kind::Ic(identity) = part.kind() {
        for pin in identity.part_type.pins() {
            let number = pin.number().to_string();
            let net = match pin.role() {
                _ if pin.is_power() => Some(pin.name()),
                Role::Input(_) => unused,
                _ => None,
            };
            if let Some(net) = net.filter(|_| part.net(&number).is_none()) {
                part.pins.push((number, net.to_owned()));
            }
        }
    }
    part.pins.retain(|pin| !pin.1.is_empty());
}
