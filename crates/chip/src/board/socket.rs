//! Another memory in a board's socket, pin for pin.

use super::{Board, BoardError, Draft, list};
use crate::{
    PartType, Role,
    netlist::wiring::{Ic, VCC},
    parts::Identity,
};

impl Board {
    /// Every memory that there is a model of, whether or not it fits.
    #[doc(hidden)]
    pub fn chips() -> impl Iterator<Item = PartType> {
        PartType::ALL.iter().copied().filter(|it| it.grades().is_some())
    }

    /// The same board with this memory in its socket. `name` is as it is printed on the chip.
    #[doc(hidden)]
    pub fn with_chip(self, name: &str) -> Result<Self, BoardError> {
        let (base, name) = (self.base(), name.trim().to_ascii_uppercase());
        let is_name = name.len() <= 40 && name.chars().all(|c| c.is_ascii_graphic() || c == ' ');
        let identity = Identity::of(&name).filter(|it| is_name && it.grade().is_some());
        let identity = identity.ok_or_else(|| {
            let known: Vec<_> = Self::chips().map(|it| it.to_string()).collect();
            BoardError::new(
                None,
                format!("{name:?} is not one of the memories {}", known.join(", ")),
            )
        })?;
        let old = base.socket();
        if identity == old.identity {
            return Ok(base);
        }
        let misfit = |why| {
            BoardError::new(
                None,
                format!("the {name} does not fit {}'s socket: {why}", old.reference),
            )
        };
        let [own, socket] = [&identity, &old.identity].map(|it| it.part_type.pins());
        if own.len() != socket.len() {
            let [own, socket] = [own, socket].map(|pins| {
                let lines = pins.iter().filter(|pin| pin.name().starts_with('A')).count();
                format!("{} pins and {lines} address lines", pins.len())
            });
            return Err(misfit(format!("it has {own}, where the {} has {socket}", old.value)));
        }

        let mut description = base.draft().description.clone();
        let memory = description.components.iter_mut().filter(|it| it.reference == old.reference);
        memory.for_each(|memory| memory.value.clone_from(&name));
        let draft = Draft::new(description, Some(base))?;
        match &wrong_pins(&draft, old)[..] {
            [] => draft.into_board(),
            pins => Err(misfit(list(pins))),
        }
    }

    /// The board with the memory that its file gives it.
    #[doc(hidden)]
    pub fn base(self) -> Self {
        match self {
            Self::Loaded(_) => self.draft().base.unwrap_or(self),
            built_in => built_in,
        }
    }

    /// The name of the memory in its socket.
    #[doc(hidden)]
    pub fn chip(self) -> &'static str {
        &self.socket().value
    }

    /// Its name, and the chip's if that is not its file's: `clocked with the 27C040`.
    #[doc(hidden)]
    pub fn full_name(self) -> String {
        if self == self.base() {
            self.to_string()
        } else {
            format!("{self} with the {}", self.chip())
        }
    }

    /// Whether it is one of ours, with whatever chip.
    #[doc(hidden)]
    pub fn is_built_in(self) -> bool {
        Self::ALL.contains(&self.base())
    }

    fn socket(self) -> &'static Ic {
        self.draft().wiring.memory().expect("a board that can be played has a memory")
    }
}

/// A clause for each pin that the old chip used otherwise, and that does not suit the new one.
fn wrong_pins(draft: &Draft, old: &Ic) -> Vec<String> {
    let problems = &draft.check().problems;
    let pins = draft.wiring.memories().flat_map(Ic::pins).zip(old.pins());
    let wrong =
        pins.filter(|(new, old)| new.0.name() != old.0.name()).filter_map(|((pin, node), _)| {
            let floats = problems.iter().any(|it| {
                (it.kind, it.part.as_ref(), it.pin)
                    == ("floating-input", Some(&old.reference), Some(pin.number()))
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
