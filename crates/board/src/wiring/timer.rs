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
pub(super) const WANTED: &str =
    "unless it is an astable of 1 Hz to 1 MHz that drives the clock or a wheel";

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
    let hertz = (1e9 / astable(timer, &nets)?.period().nanos()).round() as u32;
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

/// `None` means that it is not [wired so](WANTED).
pub(super) fn astable(timer: &Component, nets: &Nets<'_>) -> Option<Astable> {
    let [trigger, threshold, discharge] = ["2", "6", "7"].map(|pin| nets.on_pin(timer, pin));
    let only_between = |a: Node, b: Node| {
        let ends = |part: &Component| ["1", "2"].map(|pin| nets.on_pin(part, pin));
        let joins = |part: &&&Component| {
            part.pins.len() == 2 && ends(part).contains(&Some(a)) && ends(part).contains(&Some(b))
        };
        nets.fitted.iter().filter(joins).exactly_one().ok()
    };
    let ohms = |a, b| {
        let resistor = only_between(a, b).filter(|part| part.kind() == Kind::Resistor)?;
        resistance(&resistor.value).map(f64::from)
    };
    let capacitor = only_between(threshold?, GND).filter(|part| part.prefix() == "C")?;
    let times = Astable::new(
        ohms(VCC, discharge?)?,
        ohms(discharge?, threshold?)?,
        farads(&capacitor.value)?,
    );
    let is_in_range =
        (Time::from_nanos(1000)..=Time::from_nanos(1_000_000_000)).contains(&times.period());
    (trigger == threshold && is_in_range && times.low > Time::ZERO).then_some(times)
}
