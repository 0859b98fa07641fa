//! What can be seen to be wrong with a board without running it.

mod connections;
mod leds;
mod levels;
mod network;

use chip::{
    Problem,
    wiring::{Ic, Wiring},
};
use itertools::Itertools;
use strings::short_list;

use self::network::Network;
use crate::{
    description::Description,
    wiring::{Unsimulated, timer},
};

/// What can be said of a board's wiring.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Check {
    /// What fails with typical parts, or damages them.
    pub problems: Vec<Problem>,
    /// What usually works, though the datasheets do not promise it.
    pub risks: Vec<Problem>,
    /// Sentences about floating inputs that are no problem for play.
    pub loose_inputs: Vec<String>,
    /// Sentences about figures that a like part or a slower grade lends.
    pub stand_ins: Vec<String>,
}

impl Check {
    /// All that is worth saying, short of a risk.
    pub fn notes(&self) -> Vec<String> {
        [&self.loose_inputs[..], &self.stand_ins].concat()
    }

    pub(crate) fn of(description: &Description, wiring: &Wiring, rest: &Unsimulated) -> Self {
        let network = Network::new(wiring, rest);
        let (floating, loose_inputs) = connections::floating_inputs(&network);
        let (of_leds, lamp_loads) = leds::check(&network);
        let (other_clock, timer) = timer_beside_clock(description);
        let found = [
            description.newer_schematic.iter().map(|name| stale_netlist(name)).collect(),
            connections::missing_parts(wiring, rest),
            connections::power(&network),
            connections::idle_transistors(wiring),
            floating,
            connections::memory_pins(wiring),
            connections::clashes(wiring),
            connections::dead_ends(wiring, rest),
            of_leds,
            if rest.unread.is_empty() { levels::check(&network, &lamp_loads) } else { Vec::new() },
            borrowed_figures(wiring),
            other_clock.into_iter().collect(),
        ];
        let (risks, problems) =
            Problem::merged(found.concat()).into_iter().partition(|it| it.is_risk);
        let stand_ins = stand_ins(wiring).into_iter().chain(timer).collect();
        Self { problems, risks, loose_inputs, stand_ins }
    }
}

fn stale_netlist(schematic: &str) -> Problem {
    let text = format!("{schematic} was saved after the netlist, which is all that is read.");
    Problem::new("stale-netlist", text).because("In KiCad, use File > Export > Netlist.")
}

/// A risk if a 555 would run far from the clock that is simulated, or else a note of its frequency.
fn timer_beside_clock(description: &Description) -> (Option<Problem>, Option<String>) {
    let Some((net, given)) = &description.clock else { return (None, None) };
    let Some((_, own)) = timer::clock(description, Some(net)) else { return (None, None) };
    let text = format!("The 555's resistors and capacitor set a clock of {own}.");
    if own.hertz().max(given.hertz()) / own.hertz().min(given.hertz()) < 2 {
        return (None, Some(text));
    }
    let reason = format!(
        "The board file says {given}, and that is what is checked. Remove its `frequency`."
    );
    (Some(Problem::new("other-clock", text).because(reason).on(&net.text).risk_if(true)), None)
}

fn borrowed_figures(wiring: &Wiring) -> Vec<Problem> {
    let risks = wiring.ics.iter().filter_map(|ic| {
        let text = format!("We lack the datasheet of {} ({}).", ic.reference, ic.value);
        let reason = format!(
            "So {} stand in, and its own may be worse. Compare them.",
            ic.identity.borrowed_figures()?
        );
        Some(Problem::new("stand-in", text).because(reason).at(&ic.reference, None).risk_if(true))
    });
    risks.collect()
}

/// A sentence for each group of parts whose figures are a like part's.
fn stand_ins(wiring: &Wiring) -> Vec<String> {
    let entry = |ic: &Ic| Some(((ic.value.clone(), ic.identity.stand_in()?), ic.reference.clone()));
    let groups = wiring.ics.iter().filter_map(entry).into_group_map();
    let sentence = |((value, text), parts)| format!("For {} ({value}), {text}.", short_list(parts));
    groups.into_iter().sorted().map(sentence).collect()
}
