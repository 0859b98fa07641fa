//! The troubleshooter's questions and advice, for a person to read.

use machine::troubleshoot::{Outlook, Sighting, Troubleshooter};

use crate::{
    game_text,
    output::{FAINT, STRONG, say},
};

/// Asks for the next pattern or, if there is none, gives the advice.
pub(super) fn print(troubleshooter: &Troubleshooter, seen: &[Sighting], outlook: &Outlook) {
    let Some(pattern) = outlook.next else { return advise(troubleshooter, seen, outlook) };
    let (ports, summary) = (troubleshooter.ports(), outlook.summary());
    if ports.has_buttons {
        return say!("{summary} Now {STRONG}{}{STRONG:#}.", pattern.task(ports));
    }
    say!("{summary} Now {STRONG}{}{STRONG:#}:", pattern.task(ports));
    game_text::grid(pattern.discs);
    if pattern.spins(ports) {
        say!("The wheel is too quick to follow. While it spins, give each lamp that glows.");
    }
}

fn advise(troubleshooter: &Troubleshooter, seen: &[Sighting], outlook: &Outlook) {
    let advice = troubleshooter.advice(seen, outlook);
    say!("{STRONG}{}{STRONG:#}", advice.headline);
    advice.notes.iter().for_each(|note| say!("{note}"));
    for check in &advice.checks {
        say!("\n{STRONG}{}{STRONG:#}  {FAINT}{}{FAINT:#}", check.fault.phrase(), check.fault);
        say!("  Look at {}.\n  {}", check.pins.join(", "), check.measure);
    }
    advice.afterword.iter().for_each(|text| say!("\n{FAINT}{text}{FAINT:#}"));
    if !outlook.doubtful.is_empty() {
        say!("\nWithout any one of these answers, the rest would fit. Try it again:");
    }
    outlook.doubtful.iter().for_each(|&at| say!("  {}. {}", at + 1, seen[at]));
}
