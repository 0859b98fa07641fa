//! Colours and fonts.

use std::sync::Arc;

use chip::Bus;
use egui::{
    Color32, Context, FontData, FontDefinitions, FontFamily, FontId, Id, Stroke, TextStyle,
    Visuals, vec2,
};
use table::grade::Verdict;

use crate::model::settings::Theme;

/// Addresses are cyan and bytes red, as in the article's charts. The lamp, and its O, are amber.
pub(crate) struct Palette {
    pub(crate) page: Color32,
    pub(crate) card: Color32,
    /// Controls and tiles, which stand on a page or a card.
    pub(crate) raised: Color32,
    pub(crate) line: Color32,
    pub(crate) text: Color32,
    pub(crate) soft: Color32,
    pub(crate) faint: Color32,
    /// What is selected, or has just changed.
    pub(crate) accent: Color32,
    pub(crate) address: Color32,
    pub(crate) byte: Color32,
    pub(crate) lamp: Color32,
    pub(crate) good: Color32,
    pub(crate) bad: Color32,
    pub(crate) unknown: Color32,
}

const fn rgb(hex: u32) -> Color32 {
    Color32::from_rgb((hex >> 16) as u8, (hex >> 8) as u8, hex as u8)
}

const DARK: Palette = Palette {
    page: rgb(0x0E1218),
    card: rgb(0x161C25),
    raised: rgb(0x222A37),
    line: rgb(0x333E4F),
    text: rgb(0xECF0F6),
    soft: rgb(0xB2BCCB),
    faint: rgb(0x8894A7),
    accent: rgb(0x9DABFF),
    address: rgb(0x3FD9EE),
    byte: rgb(0xFF7070),
    lamp: rgb(0xFFC24B),
    good: rgb(0x63D897),
    bad: rgb(0xFF8577),
    unknown: rgb(0xD49BF0),
};

const LIGHT: Palette = Palette {
    page: rgb(0xF1F3F7),
    card: rgb(0xFFFFFF),
    raised: rgb(0xE6EAF1),
    line: rgb(0xC5CDDA),
    text: rgb(0x151B26),
    soft: rgb(0x414C5E),
    faint: rgb(0x5B6779),
    accent: rgb(0x4450C8),
    address: rgb(0x00708A),
    byte: rgb(0xC4202B),
    lamp: rgb(0x9C5700),
    good: rgb(0x14743F),
    bad: rgb(0xBB2A1B),
    unknown: rgb(0x8438AD),
};

const HIGH_CONTRAST: Palette = Palette {
    page: rgb(0xFFFFFF),
    card: rgb(0xFFFFFF),
    raised: rgb(0xEEEEEE),
    line: rgb(0x555555),
    text: rgb(0x000000),
    soft: rgb(0x000000),
    faint: rgb(0x333333),
    accent: rgb(0x1F27B5),
    address: rgb(0x005568),
    byte: rgb(0xA30010),
    lamp: rgb(0x743E00),
    good: rgb(0x005A28),
    bad: rgb(0x9E1000),
    unknown: rgb(0x6A1296),
};

impl Palette {
    pub(crate) fn of(ctx: &Context) -> &'static Self {
        Theme::applied(ctx).unwrap_or_default().palette()
    }

    /// A wash of a colour on a card.
    pub(crate) fn tint(&self, colour: Color32, strength: f32) -> Color32 {
        self.card.lerp_to_gamma(colour, strength)
    }

    /// The light of a lamp. Unlike the colour of its text, it is the same in every theme.
    pub(crate) const GLOW: Color32 = DARK.lamp;

    pub(crate) fn bus(&self, bus: Bus) -> Color32 {
        match bus {
            Bus::Address => self.address,
            Bus::Socket | Bus::Data | Bus::Reply => self.byte,
            Bus::Lamps | Bus::HumanLamps => self.lamp,
            _ => self.soft,
        }
    }

    pub(crate) fn verdict(&self, verdict: Verdict) -> Color32 {
        match verdict {
            Verdict::Perfect => self.good,
            Verdict::Unbeaten => self.lamp,
            _ => self.bad,
        }
    }
}

impl Theme {
    pub(crate) const ALL: [(Self, &str); 3] =
        [(Self::Dark, "Dark"), (Self::Light, "Light"), (Self::HighContrast, "High contrast")];

    fn palette(self) -> &'static Palette {
        match self {
            Self::Dark => &DARK,
            Self::Light => &LIGHT,
            Self::HighContrast => &HIGH_CONTRAST,
        }
    }

    fn applied(ctx: &Context) -> Option<Self> {
        ctx.data(|data| data.get_temp(Id::NULL))
    }

    pub(crate) fn apply(self, ctx: &Context) {
        if Self::applied(ctx) == Some(self) {
            return;
        }
        ctx.data_mut(|data| data.insert_temp(Id::NULL, self));
        ctx.set_theme(if self == Self::Dark { egui::Theme::Dark } else { egui::Theme::Light });
        ctx.all_styles_mut(|style| {
            style.visuals = self.visuals();
            style.text_styles = [
                (TextStyle::Small, sans(12.0)),
                (TextStyle::Body, sans(14.0)),
                (TextStyle::Button, sans(14.0)),
                (TextStyle::Heading, strong(17.0)),
                (TextStyle::Monospace, mono(13.5)),
            ]
            .into();
            style.interaction.selectable_labels = false;
            let spacing = &mut style.spacing;
            (spacing.item_spacing, spacing.button_padding) = (vec2(8.0, 6.0), vec2(10.0, 4.0));
            spacing.slider_rail_height = 5.0;
            (spacing.icon_width, spacing.icon_spacing) = (17.0, 7.0);
            spacing.scroll = egui::style::ScrollStyle::thin();
            let scroll = &mut spacing.scroll;
            (scroll.floating_width, scroll.foreground_color, scroll.dormant_handle_opacity) =
                (4.0, true, 0.45);
        });
        ctx.request_repaint();
    }

    fn visuals(self) -> Visuals {
        let palette = self.palette();
        let mut visuals = if self == Self::Dark { Visuals::dark() } else { Visuals::light() };
        (visuals.panel_fill, visuals.window_fill) = (palette.page, palette.card);
        (visuals.extreme_bg_color, visuals.faint_bg_color) = (palette.page, palette.raised);
        (visuals.weak_text_color, visuals.window_stroke) =
            (Some(palette.faint), Stroke::new(1.0, palette.line));
        (visuals.window_corner_radius, visuals.menu_corner_radius) = (10.into(), 8.into());
        visuals.selection.bg_fill = palette.tint(palette.accent, 0.3);
        visuals.selection.stroke = Stroke::new(1.5, palette.text);
        visuals.slider_trailing_fill = true;
        visuals.handle_shape = egui::style::HandleShape::Rect { aspect_ratio: 0.45 };
        let widgets = &mut visuals.widgets;
        let hover = palette.raised.lerp_to_gamma(palette.accent, 0.14);
        for (widget, fill, outline) in [
            (&mut widgets.noninteractive, palette.card, palette.line),
            (&mut widgets.inactive, palette.raised, palette.line),
            (&mut widgets.hovered, hover, palette.faint),
            (&mut widgets.active, hover, palette.accent),
            (&mut widgets.open, hover, palette.line),
        ] {
            (widget.bg_fill, widget.weak_bg_fill) = (fill, fill);
            (widget.bg_stroke, widget.fg_stroke) =
                (Stroke::new(1.0, outline), Stroke::new(1.5, palette.text));
            (widget.corner_radius, widget.expansion) = (6.into(), 0.0);
        }
        visuals
    }
}

/// The families that the bundled fonts lead: name, file, and egui's family to fall back on.
const FONTS: [(Option<&str>, &[u8], FontFamily); 4] = [
    (Some("strong"), include_bytes!("../../assets/Inter-SemiBold.otf"), FontFamily::Proportional),
    (Some("digits"), include_bytes!("../../assets/JetBrainsMono-Bold.ttf"), FontFamily::Monospace),
    (None, include_bytes!("../../assets/Inter-Regular.otf"), FontFamily::Proportional),
    (None, include_bytes!("../../assets/JetBrainsMono-Medium.ttf"), FontFamily::Monospace),
];

/// Must be called before the first frame. The fonts are bundled so that text is the same everywhere.
pub(crate) fn install_fonts(ctx: &Context) {
    let mut fonts = FontDefinitions::default();
    for (index, (name, file, base)) in FONTS.into_iter().enumerate() {
        let key = format!("bundled {index}");
        fonts.font_data.insert(key.clone(), Arc::new(FontData::from_static(file)));
        let fallbacks = fonts.families.get(&base).cloned().unwrap_or_default();
        let family = name.map_or(base, |name| FontFamily::Name(name.into()));
        fonts.families.insert(family, [vec![key], fallbacks].concat());
    }
    ctx.set_fonts(fonts);
}

pub(crate) fn sans(size: f32) -> FontId {
    FontId::proportional(size)
}

pub(crate) fn strong(size: f32) -> FontId {
    FontId::new(size, FontFamily::Name("strong".into()))
}

pub(crate) fn mono(size: f32) -> FontId {
    FontId::monospace(size)
}

/// Bold and of even width, for values.
pub(crate) fn digits(size: f32) -> FontId {
    FontId::new(size, FontFamily::Name("digits".into()))
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The contrast ratio as WCAG 2 defines it.
    fn contrast(a: Color32, b: Color32) -> f32 {
        let luminance = |colour: Color32| {
            let linear = egui::Rgba::from(colour);
            0.2126 * linear.r() + 0.7152 * linear.g() + 0.0722 * linear.b() + 0.05
        };
        (luminance(a) / luminance(b)).max(luminance(b) / luminance(a))
    }

    #[test]
    fn text_meets_wcag_aa_everywhere_and_aaa_in_high_contrast() {
        for (p, least) in [(DARK, 4.5), (LIGHT, 4.5), (HIGH_CONTRAST, 7.0)] {
            let inks = [
                p.text, p.soft, p.faint, p.accent, p.address, p.byte, p.lamp, p.good, p.bad,
                p.unknown,
            ];
            for (ink, ground) in
                inks.iter().flat_map(|&ink| [p.page, p.card, p.raised].map(|g| (ink, g)))
            {
                assert!(contrast(ink, ground) >= least, "{ink:?} on {ground:?}");
            }
        }
    }
}
