//! What is remembered between runs.

use serde::{Deserialize, Serialize};

use super::playback::Speed;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Theme {
    #[default]
    Dark,
    Light,
    /// Black on white with strong outlines, for a projector.
    HighContrast,
}

/// How the Machine page is shown.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum View {
    Simple,
    Bench,
}

/// Stored as JSON. A later release may add keys, but must keep reading these.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Settings {
    pub(crate) theme: Theme,
    pub(crate) zoom: f32,
    pub(crate) speed: Speed,
    /// `None` until the user chooses. The screen then decides.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) view: Option<View>,
}

impl Default for Settings {
    fn default() -> Self {
        Self { theme: Theme::default(), zoom: 1.0, speed: Speed::default(), view: None }
    }
}

impl Settings {
    /// A browser's storage is shared with every other page on its host.
    const KEY: &str = "noughts.settings";
    /// Where version 0.1.0 kept them. It may belong to another page, so it is only ever read.
    const OLD_KEY: &str = "settings";
    pub(crate) const ZOOMS: std::ops::RangeInclusive<f32> = 0.5..=3.0;

    /// Settings that are missing or cannot be read give way to the defaults.
    pub(crate) fn load(storage: &dyn eframe::Storage) -> Self {
        let json = storage.get_string(Self::KEY).or_else(|| storage.get_string(Self::OLD_KEY));
        let stored = json.and_then(|json| serde_json::from_str(&json).ok());
        let settings: Self = stored.unwrap_or_default();
        Self { zoom: settings.zoom.clamp(*Self::ZOOMS.start(), *Self::ZOOMS.end()), ..settings }
    }

    pub(crate) fn save(self, storage: &mut dyn eframe::Storage) {
        if let Ok(json) = serde_json::to_string(&self) {
            storage.set_string(Self::KEY, json);
        }
    }
}
