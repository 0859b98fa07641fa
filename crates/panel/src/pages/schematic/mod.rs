//! The board's schematic, alive.

mod camera;
mod drawing;
mod lettering;
mod marks;
mod paint;
mod pointing;
mod side;

use std::sync::Arc;

use chip::Frequency;
use egui::{
    Button, CursorIcon, Key, Popup, Pos2, Rect, Role, Sense, SetOpenCommand, Ui, Vec2, vec2,
};
use itertools::Itertools;
use machine::Rig;
use rom::Encoding;

use self::{
    camera::Camera,
    drawing::{Drawing, Target},
    marks::{Kind, Mark},
    paint::Scene,
};
use crate::{
    look::{
        canvas::Canvas,
        controls::{arrows, named},
        layout::{region, row, scroll},
        screen::{control_height, is_small, is_touch},
    },
    model::{Model, session::Session},
    stage,
    tabs::Tabs,
};

/// The width of the column beside the sheet, which is also the side of the board in it.
const SIDE: f32 = 164.0;
/// How much one press of a key zooms, and how far it pans.
const ZOOM: f32 = 1.5;
const PAN: f32 = 80.0;

/// What a sheet is drawn from: the board, whether it has the adapter, and its clock.
type Source = (Rig, bool, Frequency);

#[derive(Default)]
pub(crate) struct SchematicPage {
    drawing: Option<(Source, Arc<Drawing>)>,
    camera: Camera,
    /// What has been typed into the search.
    wanted: String,
    /// Whether it has gone to the net that a lesson is about, as it does on a small or touch screen.
    has_visited: bool,
    /// Whether the critical path has been clicked, so that it stays marked.
    shows_path: bool,
    /// The net whose menu was last opened, and where.
    menu: Option<(usize, Pos2)>,
}

impl SchematicPage {
    fn drawing(&mut self, session: &Session) -> Arc<Drawing> {
        let (setup, netlist) = (session.now().setup(), session.now().circuit().netlist());
        let has_adapter = setup.encoding == Encoding::OneHot;
        let source = (setup.rig.clone(), has_adapter, setup.clock);
        let drawing = match self.drawing.take() {
            Some((old, drawing)) if old == source && Arc::ptr_eq(&drawing.netlist, netlist) => {
                drawing
            }
            Some((old, drawing)) if old == source => {
                Arc::new(Drawing::new(drawing.sheet.clone(), netlist.clone()))
            }
            old => {
                if old.is_some_and(|((rig, ..), _)| rig.base() != setup.rig.base()) {
                    self.camera.fit();
                }
                self.menu = None;
                Arc::new(Drawing::new(Arc::new(session.sheet()), netlist.clone()))
            }
        };
        self.drawing.insert((source, drawing)).1.clone()
    }

    /// Where a net's label, or else a symbol, was last drawn.
    #[cfg(test)]
    pub(crate) fn point_of(&self, name: &str) -> Pos2 {
        let sheet = &self.drawing.as_ref().unwrap().1.sheet;
        let label = sheet.labels.iter().find(|it| sheet.contents.nets[it.net].label == name);
        let symbol = || sheet.figures.iter().find(|it| it.reference.text == name).unwrap();
        let on_wire =
            |it: &schematic::Label| Pos2::new(it.text.bounds().center().x, it.at.spot().y);
        self.camera.view().point(label.map_or_else(|| symbol().body().center(), on_wire))
    }

    /// Returns whether the key is one that zooms.
    pub(crate) fn zoom_by_key(&mut self, key: Key) -> bool {
        match key {
            Key::Plus | Key::Equals => self.camera.zoom(ZOOM, None),
            Key::Minus => self.camera.zoom(1.0 / ZOOM, None),
            Key::Num0 => self.camera.fit(),
            _ => return false,
        }
        true
    }

    /// Returns whether the key is an arrow.
    pub(crate) fn pan_by_key(&mut self, key: Key) -> bool {
        match key {
            Key::ArrowLeft => self.camera.pan(Vec2::RIGHT * PAN),
            Key::ArrowRight => self.camera.pan(Vec2::LEFT * PAN),
            Key::ArrowUp => self.camera.pan(Vec2::DOWN * PAN),
            Key::ArrowDown => self.camera.pan(Vec2::UP * PAN),
            _ => return false,
        }
        true
    }

    /// Returns its bottom left corner. On a small screen the column beside the sheet gives way to a row above it.
    pub(super) fn show(&mut self, ui: &mut Ui, rect: Rect, model: &Model, tabs: &mut Tabs) -> Pos2 {
        let session = &model.workspace().session;
        let (drawing, suspects) = (self.drawing(session), model.workspace().answers.suspects());
        let mut marks = marks::all(&drawing, session, &suspects);
        let mut tools = Rect::from_min_size(rect.min, vec2(SIDE, control_height(ui)));
        if !is_small(ui) {
            let board = Rect::from_min_size(rect.min, Vec2::splat(SIDE));
            stage::show_board(ui, board, session, stage::touch);
            tools = tools.translate(Vec2::DOWN * (SIDE + 10.0));
        }
        self.show_zoom(&mut row(ui, "zoom", tools));
        let mut choice = side::Choice::default();
        let mut show_side = |ui: &mut Ui| {
            choice = side::show(ui, &mut self.wanted, &drawing, &marks, suspects.len())
        };
        let below = rect.with_min_y(tools.bottom() + 6.0);
        let frame = if is_small(ui) {
            let search = rect.with_min_x(tools.right() + 8.0).with_max_y(tools.bottom());
            show_side(&mut row(ui, "search", search));
            below.with_max_y((rect.bottom() + 50.0).max(tools.bottom() + 170.0))
        } else {
            scroll(&mut region(ui, "side", below.with_max_x(tools.right())), "side", show_side);
            rect.with_min_x(tools.right() + 14.0)
        };
        let is_path =
            |target| matches!(target, Some(Target::Mark(it)) if marks[it].kind == Kind::Path);
        self.shows_path ^= is_path(choice.picked);
        let mut opened =
            self.visit(choice.picked.filter(|_| !is_path(choice.picked)), &drawing, &marks);
        if !self.shows_path && !is_path(choice.pointed) {
            marks.retain(|mark| mark.kind != Kind::Path);
        }

        let response =
            ui.interact(frame.shrink(2.0), ui.scope_id().with("sheet"), Sense::click_and_drag());
        let response = named(response, Role::Image, spoken(&drawing, session.circuit()));
        let (across, down) = arrows(ui, &response);
        self.camera.pan(vec2(across as f32, down as f32) * -PAN);
        let view = self.camera.follow(ui, &response, drawing.sheet.bounds());
        let wanted = model.course.as_ref().and_then(|course| course.step().scene.net.as_ref());
        if let Some(label) = wanted.filter(|_| !self.has_visited && (is_small(ui) || is_touch(ui)))
        {
            self.has_visited = true;
            let net = drawing.sheet.contents.nets.iter().position(|it| it.label == *label);
            let spot = net.and_then(|net| drawing.place(net));
            spot.into_iter().for_each(|spot| self.camera.visit(spot, lettering::LEGIBLE));
            ui.ctx().request_repaint();
        }

        let canvas = Canvas::new(ui);
        let outline = if response.has_focus() { canvas.accent } else { canvas.line };
        canvas.plate(frame, 10.0, canvas.card, outline);
        let (canvas, drawing, marks) = (canvas.clipped(view.rect), &*drawing, &*marks);
        let mut scene = Scene { canvas, view, drawing, session, marks, pointed: None };
        let is_open = Popup::is_id_open(ui.ctx(), Popup::default_response_id(&response));
        let hovered = scene.hit(ui, &response).filter(|_| !is_open);
        let in_menu = self.menu.filter(|_| is_open).map(|(net, _)| Target::Net(net));
        scene.pointed = in_menu.or(hovered.map(|(target, _)| target)).or(choice.pointed);
        scene.paint();

        if let Some((target, spot)) = hovered {
            opened = opened.or(scene.respond(&response, target).map(|net| (net, spot)));
        } else if response.dragged() {
            ui.ctx().set_cursor_icon(CursorIcon::Grabbing);
        }
        self.menu = opened.or(self.menu);
        if let Some((net, spot)) = self.menu {
            let popup =
                Popup::menu(&response).open_memory(opened.map(|_| SetOpenCommand::Bool(true)));
            let at = view.rect.clamp(view.point(spot)) + vec2(6.0, 8.0);
            popup.at_position(at).show(|ui| scene.show_menu(ui, net, tabs));
        }
        Pos2::new(rect.left(), frame.bottom())
    }

    fn show_zoom(&mut self, ui: &mut Ui) {
        ui.spacing_mut().item_spacing.x = 4.0;
        let size = vec2((SIDE - 8.0) / 3.0, control_height(ui));
        let buttons = [
            ("−", "Zoom out", Key::Minus),
            ("+", "Zoom in", Key::Plus),
            ("Fit", "Fit the sheet", Key::Num0),
        ];
        for (text, name, key) in buttons {
            let button = ui.add_sized(size, Button::new(text)).accessible_name(name);
            let symbol = key.symbol_or_name();
            let tip = format!("{name} ({symbol}). The wheel zooms too, and dragging pans");
            if button.on_hover_text(tip).clicked() {
                self.zoom_by_key(key);
            }
        }
    }

    /// Goes to what was picked in the side column. Returns any net whose menu is to open, and where.
    fn visit(
        &mut self,
        picked: Option<Target>,
        drawing: &Drawing,
        marks: &[Mark],
    ) -> Option<(usize, Pos2)> {
        let mut figures = drawing.sheet.figures.iter();
        let (net, spot) = match picked? {
            Target::Net(net) => (Some(net), drawing.place(net)?),
            Target::Mark(mark) => (None, *marks[mark].places.first()?),
            Target::Part(part) => (None, figures.find(|it| it.part == part)?.body().center()),
            Target::Bus(_) => return None,
        };
        self.camera.visit(spot, 1.5 * lettering::LEGIBLE);
        net.filter(|&net| drawing.nets[net].is_some()).map(|net| (net, spot))
    }
}

/// What a screen reader hears of the sheet.
fn spoken(drawing: &Drawing, circuit: &chip::Circuit) -> String {
    let mut buses = (0..drawing.sheet.buses.len()).map(|it| drawing.reading(circuit, it).join(" "));
    format!("Schematic of {}: {}", drawing.sheet.title, buses.join(", "))
}
