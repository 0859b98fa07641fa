//! The image in the socket: where it came from, and the user's edits to it.

use std::{cell::OnceCell, path::PathBuf};

use game::Address;
use rom::{
    Census, Encoding, Image, Strategy,
    chart::Charts,
    format::{Dump, Format, ReadOptions},
};

/// A dump that has been read, and how to read it again.
#[derive(Clone, Debug)]
pub(crate) struct File {
    pub(crate) name: String,
    /// A browser gives none.
    #[cfg_attr(target_arch = "wasm32", expect(dead_code))]
    pub(crate) path: Option<PathBuf>,
    pub(crate) dump: Dump,
    #[cfg_attr(target_arch = "wasm32", expect(dead_code))]
    pub(crate) options: ReadOptions,
    /// Overrides what is detected.
    pub(crate) encoding: Option<Encoding>,
}

#[derive(Clone, Debug)]
pub(crate) enum Origin {
    BuiltIn(Strategy),
    File(File),
}

#[derive(Debug)]
pub(crate) struct Socket {
    origin: Origin,
    image: Image,
    encoding: Encoding,
    /// The image as it was loaded or last saved.
    saved: Image,
    /// Each is an address, and the byte that undoing or redoing puts there.
    undo: Vec<(Address, u8)>,
    redo: Vec<(Address, u8)>,
    charts: OnceCell<Charts>,
    census: OnceCell<Census>,
}

impl Socket {
    pub(crate) fn new(origin: Origin) -> Self {
        let (image, encoding) = match &origin {
            Origin::BuiltIn(strategy) => (strategy.image(), Encoding::Tile),
            Origin::File(File { dump, encoding, .. }) => {
                (dump.image().clone(), encoding.unwrap_or_else(|| Encoding::detect(dump.image())))
            }
        };
        let (undo, redo, charts, census) = Default::default();
        Self { origin, saved: image.clone(), image, encoding, undo, redo, charts, census }
    }

    pub(crate) fn built_in(strategy: Strategy) -> Self {
        Self::new(Origin::BuiltIn(strategy))
    }

    pub(crate) fn strategy(&self) -> Option<Strategy> {
        if let Origin::BuiltIn(strategy) = self.origin { Some(strategy) } else { None }
    }

    pub(crate) fn file(&self) -> Option<&File> {
        if let Origin::File(file) = &self.origin { Some(file) } else { None }
    }

    pub(crate) fn name(&self) -> String {
        match &self.origin {
            Origin::BuiltIn(strategy) => strategy.to_string(),
            Origin::File(file) => file.name.clone(),
        }
    }

    /// The format to offer first when saving.
    pub(crate) fn format(&self) -> Format {
        let own = self.file().map(|file| file.dump.format());
        own.filter(|format| Format::ALL.contains(format)).unwrap_or(Format::IntelHex)
    }

    pub(crate) fn image(&self) -> &Image {
        &self.image
    }

    pub(crate) fn encoding(&self) -> Encoding {
        self.encoding
    }

    pub(crate) fn set_encoding(&mut self, encoding: Encoding) {
        if let Origin::File(file) = &mut self.origin {
            file.encoding = Some(encoding);
        }
        self.encoding = encoding;
        self.charts.take();
    }

    pub(crate) fn charts(&self) -> &Charts {
        self.charts.get_or_init(|| Charts::of(&self.image, self.encoding))
    }

    pub(crate) fn census(&self) -> &Census {
        self.census.get_or_init(|| Census::of(&self.image))
    }

    pub(crate) fn is_unsaved(&self, address: Address) -> bool {
        self.image.byte(address) != self.saved.byte(address)
    }

    /// How many bytes would be lost if this image were replaced now.
    pub(crate) fn unsaved(&self) -> usize {
        if self.image == self.saved {
            return 0;
        }
        self.image
            .bytes()
            .iter()
            .zip(self.saved.bytes())
            .filter(|(now, saved)| now != saved)
            .count()
    }

    /// Whether this is what was loaded or last saved.
    #[cfg(not(target_arch = "wasm32"))]
    pub(crate) fn was(&self, image: &Image) -> bool {
        self.saved == *image
    }

    pub(crate) fn mark_saved(&mut self) {
        self.saved = self.image.clone();
    }

    pub(crate) fn edit(&mut self, address: Address, byte: u8) {
        let old = self.swap(address, byte);
        self.undo.push((address, old));
        self.redo.clear();
    }

    pub(crate) fn can_undo(&self) -> bool {
        !self.undo.is_empty()
    }

    pub(crate) fn can_redo(&self) -> bool {
        !self.redo.is_empty()
    }

    /// Returns the address that changed.
    pub(crate) fn undo(&mut self) -> Option<Address> {
        let (address, byte) = self.undo.pop()?;
        let undone = self.swap(address, byte);
        self.redo.push((address, undone));
        Some(address)
    }

    pub(crate) fn redo(&mut self) -> Option<Address> {
        let (address, byte) = self.redo.pop()?;
        let old = self.swap(address, byte);
        self.undo.push((address, old));
        Some(address)
    }

    fn swap(&mut self, address: Address, byte: u8) -> u8 {
        let old = self.image.byte(address);
        self.image.set(address, byte);
        (self.charts, self.census) = Default::default();
        old
    }
}
