//! Another memory in a board's socket, pin for pin.

use chip::{
    Identity, PartType, Role,
    wiring::{Ic, VCC},
};
use strings::{either, short_list};

use crate::{Board, BoardError};

impl Board {
    /// The same board with this memory in its socket. `name` is as it is printed on the chip.
    pub fn with_chip(&self, name: &str) -> Result<Self, BoardError> {
        let name = name.trim().to_ascii_uppercase();
        let is_name = name.len() <= 40 && name.chars().all(|c| c.is_ascii_graphic() || c == ' ');
        let identity = Identity::of(&name).filter(|it| is_name && it.is_memory());
        let identity = identity.ok_or_else(|| {
            let advice = match Identity::nearest_memory(&name) {
                Some(nearest) => format!("the nearest is the {nearest}"),
                None => format!("use {}", either(PartType::memories())),
            };
            BoardError::new(None, format!("{name:.40?} is not a memory that we know: {advice}"))
        })?;
        let old =
            self.wiring.memory().ok_or_else(|| BoardError::new(None, "the board has no memory"))?;
        if identity == old.identity {
            return Ok(self.clone());
        }
        let misfit = |why| {
            let cause = format!("the {name} does not fit {}'s socket: {why}", old.reference);
            BoardError::new(None, cause)
        };
        let [own, socket] = [&identity, &old.identity].map(|it| it.part_type.pins());
        if own.len() != socket.len() {
            let [own, socket] = [own, socket].map(|pins| {
                let lines = pins.iter().filter(|pin| pin.name().starts_with('A')).count();
                format!("{} pins and {lines} address lines", pins.len())
            });
            return Err(misfit(format!("it has {own}, where the {} has {socket}", old.value)));
        }

        let mut description = self.description.clone();
        let memory = description.components.iter_mut().filter(|it| it.reference == old.reference);
        memory.for_each(|memory| {
            (memory.value, memory.identity) = (name.clone(), Some(identity.clone()))
        });
        let board = Self::new(description)?;
        match &wrong_pins(&board, old)[..] {
            [] => Ok(board),
            pins => Err(misfit(format!(
                "{}; change its value and its pins in the board file",
                short_list(pins)
            ))),
        }
    }
}

/// A clause for each pin that the old chip used otherwise, and that does not suit the new one.
fn wrong_pins(board: &Board, old: &Ic) -> Vec<String> {
    let problems = &board.check().problems;
    let pins = board.wiring.memories().flat_map(Ic::pins).zip(old.pins());
    let wrong =
        pins.filter(|(new, old)| new.0.name() != old.0.name()).filter_map(|((pin, node), _)| {
            let floats = problems.iter().any(|it| {
                it.kind == "floating-input"
                    && it.places().any(|place| place == (&old.reference, Some(pin.number())))
            });
            let fault = match pin.role() {
                _ if floats => "would float",
                Role::Supply if node != Some(VCC) => "would not be tied high",
                _ => return None,
            };
            Some(format!("pin {} ({}) {fault}", pin.number(), pin.name()))
        });
    wrong.collect()
}
