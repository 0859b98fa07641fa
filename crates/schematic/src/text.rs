//! Text on the sheet, and the room that it takes.

use emath::{Align, Pos2, Rect};

use crate::Side;

/// The widths of Helvetica's characters from the space on, in hundredths of its size.
const WIDTHS: [u8; 95] = [
    28, 28, 36, 56, 56, 89, 67, 19, 33, 33, 39, 58, 28, 33, 28, 28, 56, 56, 56, 56, 56, 56, 56, 56,
    56, 56, 28, 28, 58, 58, 58, 56, 102, 67, 67, 72, 72, 67, 61, 78, 72, 28, 50, 67, 56, 83, 72,
    78, 67, 78, 72, 67, 61, 72, 67, 94, 67, 67, 61, 28, 28, 28, 47, 56, 33, 56, 56, 50, 56, 56, 28,
    56, 56, 22, 22, 50, 22, 83, 56, 56, 56, 56, 33, 50, 28, 56, 50, 72, 50, 50, 50, 33, 26, 33, 58,
];
/// How much wider than Helvetica the panel's font and KiCad's may be.
const SLACK: f32 = 1.16;

/// What a text is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Style {
    /// The name of a net or a pin. If it is active low, it has a bar over it.
    Name,
    /// A pin's number.
    Number,
    /// A value, or the reference of a small part.
    Plain,
    /// An IC's reference.
    Strong,
    /// A remark, such as what a part is for.
    Remark,
}

impl Style {
    /// The size of its font. Two rows of pins have room for a name between them.
    pub fn size(self) -> f32 {
        match self {
            Self::Number => 0.62,
            Self::Name | Self::Plain => 0.72,
            Self::Remark => 0.8,
            Self::Strong => 0.92,
        }
    }

    /// The room that some text would take along its line.
    pub(crate) fn room(self, text: &str) -> f32 {
        Text::new(text, self, Pos2::ZERO, Align::Min).bounds().width()
    }
}

/// One line of text.
#[derive(Clone, Debug, PartialEq)]
pub struct Text {
    /// The characters, without the `/` that the bar stands for.
    pub text: String,
    /// Where it is, halfway up its capitals.
    pub at: Pos2,
    /// Which part of it is there.
    pub align: Align,
    /// What it is for.
    pub style: Style,
    /// Whether it has a bar over it.
    pub is_barred: bool,
    /// Whether it reads upwards.
    pub is_vertical: bool,
}

impl Text {
    pub(crate) fn new(text: &str, style: Style, at: impl Into<Pos2>, align: Align) -> Self {
        let barred = text.strip_prefix('/').filter(|_| style == Style::Name);
        let (text, is_barred) = (barred.unwrap_or(text).to_owned(), barred.is_some());
        Self { text, at: at.into(), align, style, is_barred, is_vertical: false }
    }

    pub(crate) fn upright(self) -> Self {
        Self { is_vertical: true, ..self }
    }

    /// The room that it may take, in any of the fonts.
    pub fn bounds(&self) -> Rect {
        self.span(SLACK)
    }

    /// Where it would lie in a font that is so many times as wide as Helvetica or Arial.
    pub(crate) fn span(&self, stretch: f32) -> Rect {
        let width = |c: char| {
            WIDTHS.get((c as usize).wrapping_sub(32)).map_or(1.0, |&it| f32::from(it) / 100.0)
        };
        let length = self.text.chars().map(width).sum::<f32>() * self.style.size() * stretch;
        let (start, half) = (-length * self.align.to_factor(), self.style.size() / 2.0);
        let way = if self.is_vertical { Side::Up } else { Side::Right };
        let corners = [[start, -half], [start + length, half]].map(|it| way.turn(it));
        Rect::from_points(&corners).translate(self.at.to_vec2())
    }
}

/// At most so many characters of a text.
pub(crate) fn shortened(text: &str, most: usize) -> String {
    if text.chars().count() <= most {
        return text.to_owned();
    }
    text.chars().take(most - 1).chain(['…']).collect()
}

/// A name without the number at its end, and that number.
pub(crate) fn numbered(name: &str) -> Option<(&str, u32)> {
    let stem = name.trim_end_matches(|c: char| c.is_ascii_digit());
    Some((stem, name[stem.len()..].parse().ok()?))
}

/// Names in runs whose numbers count up by one.
pub(crate) fn runs<'a>(names: &'a [&'a str]) -> impl Iterator<Item = &'a [&'a str]> {
    names.chunk_by(|a, b| {
        let is_after = |(stem, number)| {
            *a == format!("{stem}{number}") && *b == format!("{stem}{}", u64::from(number) + 1)
        };
        numbered(a).is_some_and(is_after)
    })
}

/// Text in lines of about so many characters.
pub(crate) fn wrapped(text: &str, width: usize) -> Vec<String> {
    let mut lines: Vec<String> = Vec::new();
    for word in text.split_whitespace().map(|word| shortened(word, width)) {
        match lines.last_mut().filter(|line| line.chars().count() + word.chars().count() < width) {
            Some(line) => *line += &format!(" {word}"),
            None => lines.push(word),
        }
    }
    lines
}
