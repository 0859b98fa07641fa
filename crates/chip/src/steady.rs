//! What can be seen to be wrong once a circuit has settled: inputs that float, and bits that a glitch has spoilt.

use crate::{Circuit, Control, Level, Net, Part, Pin, Problem, Wire};

impl Circuit {
    /// The problems and risks that show in its levels now. It must have settled.
    pub fn steady_problems(&self) -> Vec<Problem> {
        let netlist = self.netlist();
        let mut words = self.levels().0.into_iter().zip(netlist.watched);
        if words.all(|(word, watched)| word.unknown() & watched == 0) {
            return Vec::new();
        }
        let mut found = Vec::new();
        for part in netlist.parts() {
            for (pin, wire) in part.pins().filter(|(pin, _)| pin.is_input()) {
                if let Wire::Net(net) = wire
                    && netlist.is_watched(net)
                {
                    let problem =
                        self.floating_input(part, pin, net).or_else(|| self.glitch(part, pin, net));
                    let name = netlist.name(net);
                    found.extend(problem.map(|it| it.at(&part.reference, pin.number()).on(name)));
                }
            }
        }
        Problem::merged(found)
    }

    /// One on a net that has no output at all is seen in the wiring.
    fn floating_input(&self, part: &Part, pin: &Pin, net: Net) -> Option<Problem> {
        if self.levels().net(net) != Level::Floating || part.part_type().open_input().is_some() {
            return None;
        }
        // A two-way pin floats harmlessly while it is not being read.
        if pin.output().is_some() && !self.is_spoilt(part, pin) {
            return None;
        }
        let text = format!(
            "{} floats while {} lets go of {:?}.",
            pin.of(part.reference()),
            self.netlist().pins_on(net, true).first()?,
            self.netlist().name(net)
        );
        let cure = "Give the net a pull-up, such as 4.7 kΩ.";
        Some(Problem::new("floating-input", text).because(cure).risk_if(!self.is_spoilt(part, pin)))
    }

    fn glitch(&self, part: &Part, pin: &Pin, net: Net) -> Option<Problem> {
        let memory =
            self.netlist().memory().filter(|_| self.netlist().after_memory.contains(&net))?;
        let is_edge =
            matches!(part.part_type().control(pin), Some(Control::Clock | Control::Reset));
        let has_no_other_cause = self.violation_count() == 0
            && self.hazards().is_empty()
            // In a loop, the spoilt bit comes round and spoils the net too.
            && (self.levels().net(net).value().is_some() || self.netlist().loops.contains(&net));
        (is_edge && has_no_other_cause && self.is_spoilt(part, pin)).then(|| {
            let text = format!(
                "{} is on {:?}, which follows the outputs of {}, and so it stores a glitch.",
                pin.of(part.reference()),
                self.netlist().name(net),
                memory.reference()
            );
            Problem::new("glitch", text).because(
                "A memory's outputs can show anything while its address changes. Take them at a later edge of a clock.",
            )
        })
    }

    /// Whether an output that this input feeds is unknown, and can reach a lamp.
    fn is_spoilt(&self, part: &Part, input: &Pin) -> bool {
        part.part_type().outputs_of(input).into_iter().any(|output| {
            matches!(part.wire(output), Wire::Net(net) if self.netlist().is_watched(net))
                && self.output(part, output) == Level::Unknown
        })
    }
}
