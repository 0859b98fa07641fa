//! A finished sheet, as every renderer takes it.

use emath::{Pos2, Rect};
use itertools::{Itertools, chain};

use crate::{
    Bus, Contents, Figure, Label, Point, Rail, Text, Wire,
    text::{numbered, runs, shortened},
};

/// A board's schematic.
#[derive(Clone, Debug, Default)]
pub struct Sheet {
    /// The board's name.
    pub title: String,
    /// What its file says of it.
    pub about: String,
    /// The parts and the nets.
    pub contents: Contents,
    /// The symbols.
    pub figures: Vec<Figure>,
    /// The wires. They join only at their ends.
    pub wires: Vec<Wire>,
    /// The dots where wires meet, each with its net.
    pub junctions: Vec<(usize, Point)>,
    /// The nets' names. Wires with the same label are joined.
    pub labels: Vec<Label>,
    /// The marks of the supply rails.
    pub rails: Vec<Rail>,
    /// The pins that are meant to be left open.
    pub unused: Vec<Point>,
    /// The buses.
    pub buses: Vec<Bus>,
    /// All other text.
    pub remarks: Vec<Text>,
    /// The corners of all that is drawn.
    pub(crate) corners: [Pos2; 2],
    /// What its owner should know about how it was drawn.
    pub warning: Option<String>,
}

impl Sheet {
    /// The room that everything takes.
    pub fn bounds(&self) -> Rect {
        Rect::from(self.corners).expand(0.5)
    }

    /// Sentences for the title block: what the board is, and which parts are not its file's.
    pub(crate) fn notes(&self) -> String {
        let mut added: Vec<_> = self.contents.added().iter().map(|it| &*it.reference).collect();
        added.sort_by_key(|&it| numbered(it));
        let run = |run: &[&str]| match run {
            [first, .., last] => format!("{first}–{last}"),
            _ => run.concat(),
        };
        let mut notes = shortened(&self.about, 300);
        if !added.is_empty() {
            let added = runs(&added).map(run).join(", ");
            notes += &format!(" Added for building, and not simulated: {added}.");
        }
        notes.trim_start().to_owned()
    }

    /// Every text on the sheet.
    pub fn texts(&self) -> impl Iterator<Item = Text> {
        let labels = self.labels.iter().map(|label| &label.text);
        let rails = self.rails.iter().flat_map(|rail| &rail.text);
        let captions = self.buses.iter().flat_map(|bus| &bus.caption).map(|(_, text)| text);
        let loose = chain!(labels, rails, captions, &self.remarks);
        self.figures.iter().flat_map(Figure::texts).chain(loose.cloned())
    }
}
