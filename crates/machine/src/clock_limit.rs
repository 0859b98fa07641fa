//! How fast a board can be clocked.

use chip::{Frequency, SpeedGrade};
use game::Address;
use rom::Image;

use crate::{Machine, Rig, Setup};

/// The fastest clock, to 10 kHz, at which a board with a scan breaks no timing rule.
///
/// It is found by trying the circuit, with every part at its slowest. That is not the worst case:
/// a sequencer that is quicker leaves less time.
pub fn clock_limit(rig: &Rig, grade: SpeedGrade) -> Frequency {
    let clock = |steps: u32| Frequency::from_hertz(steps * 10_000).unwrap_or_default();
    let keeps_up = |&steps: &u32| {
        let setup =
            Setup { clock: clock(steps), grade, ..Setup::on(rig.clone(), Image::erased(0)) };
        let mut machine = Machine::sound(&setup);
        // One X changes both the address and whose turn it is, so it tries both slow paths.
        machine.look_up(Address::new(1).unwrap_or_default());
        machine.circuit().violation_count() == 0
    };
    let steps: Vec<u32> = (1..=5000).collect();
    clock(steps.partition_point(keeps_up) as u32)
}
