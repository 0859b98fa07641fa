//! A 555's times, from the resistors and the capacitor around it.

use chip::{
    Astable, Frequency, Time,
    wiring::{GND, Node, VCC},
};
use itertools::Itertools;

use super::Nets;
use crate::{
    component::{Component, Kind},
    description::{Description, Text},
    units::{farads, resistance},
};

/// What a 555 must be for there to be a model of it.
pub(super) const WANTED: &str = "unless it is an astable that drives the clock or a wheel";

/// The net and the frequency of a 555 that nothing stops. With `net`, it must be that one.
pub(crate) fn clock(board: &Description, net: Option<&Text>) -> Option<(Text, Frequency)> {
    let is_timer =
        |part: &Component| part.identity.as_ref().is_some_and(|it| it.part_type.is_timer());
    board.components.iter().any(is_timer).then_some(())?;
    let nets = Nets::of(board).ok()?;
    let wanted = net.map(|net| nets.signal(&net.text)).transpose().ok()?;
    let is_meant = |part: &&Component| {
        is_timer(part)
            && runs_freely(part, &nets)
            && (wanted.is_none() || wanted == nets.on_pin(part, "3"))
    };
    let timer = nets.fitted.iter().copied().find(is_meant)?;
    let hertz = (1e9 / astable(timer, &nets).ok()?.period().nanos()).round() as u32;
    Some((Text { text: timer.net("3")?.to_owned(), offset: 0 }, Frequency::from_hertz(hertz)?))
}

/// Whether its reset is tied high, pulled high with nothing else on it, or left open.
pub(super) fn runs_freely(timer: &Component, nets: &Nets<'_>) -> bool {
    let Some(reset) = nets.on_pin(timer, "4").filter(|&node| node != VCC) else { return true };
    let has = |part: &Component, node| nets.on_pins(part).contains(&node);
    let is_idle = |part: &&Component| {
        *part == timer || !has(part, reset) || part.kind() == Kind::Resistor && has(part, VCC)
    };
    reset != GND && nets.fitted.iter().all(is_idle)
}

/// The error says why there is no model of it, to follow its value.
pub(super) fn astable(timer: &Component, nets: &Nets<'_>) -> Result<Astable, String> {
    let parts @ [charge, discharge, capacitor] = timing_parts(timer, nets).ok_or(WANTED)?;
    let unread = |part: &Component, example| {
        format!(
            "until the value of {}, {:?}, is written like {example}",
            part.reference, part.value
        )
    };
    let ohms =
        |part: &Component| resistance(&part.value).ok_or_else(|| unread(part, "470R or 4k7"));
    let farads = farads(&capacitor.value).ok_or_else(|| unread(capacitor, "1nF or 4u7"))?;
    let times = Astable::new(ohms(charge)?.into(), ohms(discharge)?.into(), farads);
    let range = Time::from_nanos(1000)..=Time::from_nanos(1_000_000_000);
    if !range.contains(&times.period()) || times.low == Time::ZERO {
        let names = strings::list(parts.map(|part| &part.reference));
        return Err(format!("until {names} make it run at 1 Hz to 1 MHz"));
    }
    Ok(times)
}

/// Its resistors from the supply down, and its capacitor, if it is wired as an astable.
fn timing_parts<'a>(timer: &Component, nets: &Nets<'a>) -> Option<[&'a Component; 3]> {
    let [trigger, threshold, discharge] = ["2", "6", "7"].map(|pin| nets.on_pin(timer, pin));
    let only_between = |a: Node, b: Node| {
        let ends = |part: &Component| ["1", "2"].map(|pin| nets.on_pin(part, pin));
        let joins = |part: &&&Component| {
            part.pins.len() == 2 && ends(part).contains(&Some(a)) && ends(part).contains(&Some(b))
        };
        nets.fitted.iter().filter(joins).exactly_one().ok().copied()
    };
    let resistor = |a, b| only_between(a, b).filter(|part| part.kind() == Kind::Resistor);
    let capacitor = only_between(threshold?, GND).filter(|part| part.is_capacitor())?;
    let parts = [resistor(VCC, discharge?)?, resistor(discharge?, threshold?)?, capacitor];
    (trigger == threshold).then_some(parts)
}
