//! Reading the components and nets of a KiCad PCB or netlist, from KiCad 5 to 9.

mod rails;
mod sexpr;
mod stale;
mod symbol;

use std::collections::HashMap;

pub(crate) use rails::part_rails;
pub(crate) use stale::newer_schematic;

use self::{sexpr::List, symbol::Symbol};
use crate::{
    BoardError,
    component::{Component, Kind, LONGEST_NAME, MAX_COMPONENTS},
    text,
};

/// The largest KiCad file that is read.
pub const MAX_BYTES: usize = 64 << 20;

/// The field of a symbol that says what the part is for.
pub const PURPOSE: &str = "Purpose";

/// The heads of the lists that are read.
const IN_PCB: &[&str] =
    &["module", "footprint", "fp_text", "property", "at", "pad", "net", "attr", "pinfunction"];
const IN_NETLIST: &[&str] =
    &["components", "comp", "ref", "value", "nets", "name", "node", "pin", "libsource", "part"];

/// A part, with its line and its symbol.
type Found = (usize, Component, Symbol);

/// The components, in the order of their references.
pub(crate) fn read(file: &[u8], models: &[chip::PartType]) -> Result<Vec<Component>, BoardError> {
    if file.len() > MAX_BYTES {
        return Err(BoardError::new(None, "a KiCad file may be at most 64 MiB"));
    }
    let source = encoding_rs::UTF_8.decode(file).0;
    let root = List::parse(&source, |head| IN_PCB.contains(&head) || IN_NETLIST.contains(&head))?;
    let found = match root.head {
        "kicad_pcb" => root.all("module").chain(root.all("footprint")).map(footprint).collect(),
        "export" => netlist(&root)?,
        _ => {
            let is_schematic = root.head == "kicad_sch" || source.starts_with("EESchema");
            let what = if is_schematic { "a schematic" } else { "not a KiCad PCB or netlist" };
            let cause = format!(
                "this is {what}: use the .kicad_pcb, or a .net from File > Export > Netlist in KiCad's own format"
            );
            return Err(BoardError::new(None, cause));
        }
    };
    let mut components = Vec::new();
    for (line, mut component, symbol) in found {
        component.reference = one_word(&component.reference);
        component.identify(models);
        // These only describe the part, so one that is too long is no reason to refuse the file.
        for text in [&mut component.job, &mut component.footprint] {
            *text = Some(strings::printable(&text))
                .filter(|it| it.len() <= LONGEST_NAME)
                .unwrap_or_default();
        }
        component.pins.iter_mut().for_each(|pin| pin.0 = one_word(&pin.0));
        // A switch has two pads of one number, for example.
        let is_loose = |pin: &(String, String)| pin.1.starts_with("unconnected-");
        component.pins.sort_by(|a, b| {
            (text::natural(&a.0), is_loose(a)).cmp(&(text::natural(&b.0), is_loose(b)))
        });
        component.pins.dedup_by(|a, b| a.0 == b.0 && (a.1 == b.1 || is_loose(a)));
        if let Some(pair) = component.pins.windows(2).find(|pair| pair[0].0 == pair[1].0)
            && component.kind() != Kind::Inert
        {
            let (pin, reference) = (&pair[0].0, &component.reference);
            let cause = format!("pin {pin:.40} of {reference:.40} is on two nets");
            return Err(BoardError::new(line, cause));
        }
        component.pins.dedup_by(|a, b| a.0 == b.0);
        symbol.apply(&mut component);
        component.add_to(&mut components).map_err(|cause| BoardError::new(line, cause))?;
    }
    components.sort_by(|a, b| text::natural(&a.reference).cmp(&text::natural(&b.reference)));
    Ok(components)
}

/// A reference or a pin's number as a board file can give it, where spaces and `..` make lists.
fn one_word(name: &str) -> String {
    match name.trim() {
        "" => "?".to_owned(),
        name => name.replace(char::is_whitespace, "_").replace("..", "__"),
    }
}

fn footprint(list: &List<'_>) -> Found {
    // KiCad 8 moved these from `fp_text` to `property`.
    let field = |name: &str| {
        let texts = list.all("property").chain(list.all("fp_text"));
        let mut texts =
            texts.map(List::words).filter_map(|mut words| Some((words.next()?, words.next()?)));
        texts.find(|text| text.0.eq_ignore_ascii_case(name)).unwrap_or_default().1.into_owned()
    };
    let pins = list.all("pad").filter_map(|pad| {
        let (number, net) = (pad.words().next()?, pad.value("net")?);
        (!number.is_empty() && !net.is_empty()).then(|| (number.into_owned(), net.into_owned()))
    });
    let place = list.all("at").next().and_then(|at| {
        let mut numbers =
            at.words().map(|word| Some((word.parse::<f32>().ok()? * 1e3) as i32 as i64));
        Some((numbers.next()??, numbers.next()??))
    });
    let (reference, value) = (field("reference"), field("value"));
    let (job, footprint) = (field(PURPOSE), list.words().next().unwrap_or_default().into_owned());
    let function = |pad: &List<'_>| {
        Some((pad.words().next()?.into_owned(), pad.value("pinfunction")?.into_owned()))
    };
    let symbol = Symbol {
        is_dnp: list.all("attr").flat_map(List::words).any(|word| word == "dnp"),
        functions: list.all("pad").filter_map(function).collect(),
        ..Symbol::default()
    };
    let pins = pins.collect();
    (list.line, Component { reference, value, job, footprint, pins, place, identity: None }, symbol)
}

fn netlist(root: &List<'_>) -> Result<Vec<Found>, BoardError> {
    let text = |list: &List<'_>, head| list.value(head).unwrap_or_default().into_owned();
    let listed = root.all("components").flat_map(|list| list.all("comp")).take(MAX_COMPONENTS + 1);
    let part = |it: &List<'_>| Component {
        reference: text(it, "ref"),
        value: text(it, "value"),
        job: (it.all("property").find(|it| text(it, "name") == PURPOSE))
            .map_or_else(String::new, |it| text(it, "value")),
        footprint: text(it, "footprint"),
        ..Component::default()
    };
    let symbol = |it: &List<'_>| Symbol {
        name: it.all("libsource").map(|source| text(source, "part")).collect(),
        is_dnp: it.all("property").any(|it| text(it, "name") == "dnp"),
        functions: Vec::new(),
    };
    let mut components: Vec<_> = listed.map(|comp| (comp.line, part(comp), symbol(comp))).collect();
    if components.len() > MAX_COMPONENTS {
        return Ok(components);
    }
    let references = components.iter().map(|(_, part, _)| part.reference.clone());
    let places: HashMap<_, usize> = references.zip(0..).collect();
    for net in root.all("nets").flat_map(|list| list.all("net")) {
        // A name that is too long is refused later, and must not be copied at length meanwhile.
        let name: String = text(net, "name").chars().take(256).collect();
        let name = if name.is_empty() { format!("Net-(line {})", net.line) } else { name };
        for node in net.all("node") {
            let reference = text(node, "ref");
            let Some(&at) = places.get(&reference) else {
                let cause = format!("a net has a pin of {reference:.40}, which is not a component");
                return Err(BoardError::new(node.line, cause));
            };
            let (_, part, symbol) = &mut components[at];
            part.pins.push((text(node, "pin"), name.clone()));
            symbol
                .functions
                .extend(node.value("pinfunction").map(|it| (text(node, "pin"), it.into_owned())));
        }
    }
    Ok(components)
}
