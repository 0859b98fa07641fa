//! Keeping the model's parts in a store, each under its own key, so that windows can share it.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::model::{Model, part::Part, settings::Settings};

/// The version of the format in which work is stored.
const FORMAT: u32 = 1;
const SETTINGS: &str = "noughts.settings";
const PROGRESS: &str = "noughts.progress";

/// A browser's local storage, or a folder. An error is a clause that says why it failed.
pub(crate) trait Store {
    fn get(&self, key: &str) -> Result<Option<String>, String>;
    fn set(&mut self, key: &str, text: &str) -> Result<(), String>;
}

#[derive(Serialize, Deserialize)]
struct Versioned<T> {
    format: u32,
    work: T,
}

#[derive(Default)]
struct Slot {
    /// What the store held when it was last read or written.
    text: Option<String>,
    /// What the model held when it was last written. `None` has it written whatever it is.
    part: Option<Part>,
    /// Why what the store holds could not be read. It is then left as it is.
    unreadable: Option<String>,
    /// Why the last change was not stored.
    error: Option<String>,
    /// Whether the tab's own store has been given it.
    is_in_tab: bool,
}

pub(crate) struct Keeper {
    store: Box<dyn Store>,
    /// A store that only this tab has. After a reload it gives back this tab's game, and not another's.
    tab: Option<Box<dyn Store>>,
    slots: BTreeMap<&'static str, Slot>,
}

impl Keeper {
    /// Settings and progress that only `old` holds are moved to the store. Earlier releases kept them there.
    pub(crate) fn new(mut store: Box<dyn Store>, old: Option<&dyn eframe::Storage>) -> Self {
        for (key, old_key) in [(SETTINGS, SETTINGS), (SETTINGS, "settings"), (PROGRESS, PROGRESS)] {
            if let (Ok(None), Some(text)) =
                (store.get(key), old.and_then(|old| old.get_string(old_key)))
            {
                // A store that fails here fails again at the first change, and the user is told then.
                _ = store.set(key, &text);
            }
        }
        Self { store, tab: None, slots: BTreeMap::new() }
    }

    #[cfg(any(test, target_arch = "wasm32"))]
    pub(crate) fn with_tab(self, tab: Box<dyn Store>) -> Self {
        Self { tab: Some(tab), ..self }
    }

    /// All that the store holds for a model that is still blank.
    pub(crate) fn load(&mut self, blank: &Model) -> Vec<Part> {
        let slot = |part: Part| (part.key(), Slot { part: Some(part), ..Slot::default() });
        self.slots = blank.kept().into_iter().map(slot).collect();
        let mut parts = self.read();
        if let Some(tab) = self.tab.as_ref().filter(|tab| is_current(&***tab, &parts)) {
            for key in blank.kept().iter().filter(|part| part.is_of_window()).map(Part::key) {
                if let Ok(Some(Ok(part))) = tab.get(key).map(|text| Some(decode(key, &text?))) {
                    parts.retain(|other| other.key() != key);
                    parts.push(part);
                }
            }
        }
        for part in &parts {
            self.slots.entry(part.key()).or_default().part = Some(part.clone());
        }
        parts
    }

    /// The parts that have changed in the store since this window last read or wrote them.
    pub(crate) fn read(&mut self) -> Vec<Part> {
        let mut parts = Vec::new();
        for (&key, slot) in &mut self.slots {
            let read = match self.store.get(key) {
                Ok(text) if text == slot.text && slot.unreadable.is_none() => continue,
                Ok(text) => {
                    slot.text = text;
                    slot.text.as_deref().map(|text| decode(key, text)).transpose()
                }
                Err(cause) => Err(cause),
            };
            slot.unreadable = read.as_ref().err().cloned();
            parts.extend(read.ok().flatten());
        }
        parts
    }

    /// Stores the parts that have changed. Returns why some work is not being kept, if any is not.
    pub(crate) fn write(&mut self, parts: Vec<Part>) -> Option<String> {
        let is_new = |slot: &Slot, part: &Part| {
            slot.part.as_ref() != Some(part) && slot.unreadable.is_none()
        };
        // What was refused is tried again with the next change, and not in every frame.
        let retries = parts
            .iter()
            .any(|part| self.slots.get(part.key()).is_some_and(|slot| is_new(slot, part)));
        for part in parts {
            let slot = self.slots.entry(part.key()).or_default();
            if let Some(tab) = self.tab.as_mut().filter(|_| part.is_of_window())
                && (!std::mem::replace(&mut slot.is_in_tab, true)
                    || slot.part.as_ref() != Some(&part))
                && tab.set(part.key(), &encode(&part)).is_err()
            {
                // An older copy must not come back in place of the one that all the tabs share.
                _ = tab.set(part.key(), "");
            }
            if !(is_new(slot, &part) || retries && slot.error.is_some()) {
                continue;
            }
            let text = encode(&part);
            slot.error = if slot.text.as_ref() == Some(&text) {
                None
            } else {
                self.store.set(part.key(), &text).err()
            };
            if slot.error.is_none() {
                slot.text = Some(text);
            }
            slot.part = Some(part);
        }
        self.slots.values().find_map(|slot| slot.unreadable.clone().or(slot.error.clone()))
    }

    /// Has the next write replace everything, even what could not be read.
    pub(crate) fn replace_all(&mut self) {
        self.slots.values_mut().for_each(|slot| *slot = Slot::default());
    }
}

/// Whether a tab's store was written since everything was last cleared.
fn is_current(tab: &dyn Store, shared: &[Part]) -> bool {
    let never = Part::Cleared(0);
    let cleared = shared.iter().find(|part| part.key() == never.key()).unwrap_or(&never);
    tab.get(never.key()) == Ok(Some(encode(cleared)))
}

/// Settings and progress have formats of their own.
fn encode(part: &Part) -> String {
    let json = match part {
        Part::Settings(settings) => serde_json::to_string(settings),
        Part::Progress(progress) => serde_json::to_string(progress),
        work => serde_json::to_string(&Versioned { format: FORMAT, work }),
    };
    json.expect("JSON can hold every part")
}

fn decode(key: &str, text: &str) -> Result<Part, String> {
    let unreadable = |cause: &str| {
        format!(
            "what is stored as {key} cannot be read ({cause}), and is left until you start afresh"
        )
    };
    let part = match key {
        SETTINGS => Ok(Part::Settings(Settings::from_json(text))),
        PROGRESS => serde_json::from_str(text).map(Part::Progress),
        _ => match serde_json::from_str::<Versioned<serde_json::Value>>(text) {
            Ok(Versioned { format: FORMAT, work }) => Part::deserialize(work),
            Ok(_) => return Err(unreadable("it comes from a later release")),
            Err(error) => Err(error),
        },
    };
    part.map_err(|error| unreadable(&error.to_string()))
}
