//! Which steps of the lessons have been done. It is kept between runs.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

/// One step that has been done.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Done {
    /// How many wrong tries came before the first right one.
    pub(crate) misses: u32,
    /// What was made or found, if the step has something to show.
    #[serde(skip_serializing_if = "String::is_empty")]
    pub(crate) result: String,
}

/// Stored as JSON. A later release may add keys, but must keep reading these.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Progress {
    /// By the lesson's id and the step's, as in `discs/first-bit`. Steps that are not known are kept.
    steps: BTreeMap<String, Done>,
    #[serde(skip)]
    has_changed: bool,
}

impl Progress {
    const KEY: &str = "noughts.progress";

    pub(crate) fn load(storage: &dyn eframe::Storage) -> Self {
        storage
            .get_string(Self::KEY)
            .and_then(|json| serde_json::from_str(&json).ok())
            .unwrap_or_default()
    }

    /// Stores any change at once, since a page may be closed with no warning.
    pub(crate) fn save(&mut self, storage: &mut dyn eframe::Storage) {
        if std::mem::take(&mut self.has_changed)
            && let Ok(json) = serde_json::to_string(self)
        {
            storage.set_string(Self::KEY, json);
            storage.flush();
        }
    }

    pub(crate) fn get(&self, step: &str) -> Option<&Done> {
        self.steps.get(step)
    }

    /// A step that is done again keeps its first count of misses, and takes the newer result.
    pub(crate) fn record(&mut self, step: String, done: Done) {
        let misses = self.get(&step).map_or(done.misses, |old| old.misses);
        self.steps.insert(step, Done { misses, ..done });
        self.has_changed = true;
    }

    pub(crate) fn forget(&mut self, step: &str) {
        self.has_changed |= self.steps.remove(step).is_some();
    }
}
