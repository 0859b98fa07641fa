//! Starting the panel in a browser, and keeping the page around it up to date.

use eframe::web_sys::{self, HtmlCanvasElement};
use egui::Ui;
use table::Strategy;
use wasm_bindgen::prelude::*;

use crate::{
    app::App,
    change::Change,
    documents::Documents,
    host::web,
    link::Link,
    model::{session::Session, socket::Socket},
    pages::{Page, Workspace},
};

/// Starts the panel on a canvas. The page must first define `noughtsPage`.
#[wasm_bindgen]
pub async fn start(canvas: HtmlCanvasElement) -> Result<(), JsValue> {
    let create = |creation: &eframe::CreationContext<'_>| {
        web::connect(&creation.egui_ctx);
        let session = Session::new(Socket::built_in(Strategy::Classic));
        let mut app = App::new(&creation.egui_ctx, session, creation.storage);
        let query = web_sys::window().and_then(|it| it.match_media("(pointer: coarse)").ok()?);
        app.is_touch = query.is_some_and(|it| it.matches());
        Ok(Box::new(InBrowser { app, reported: Default::default(), linked: None }) as _)
    };
    eframe::WebRunner::new().start(canvas, eframe::WebOptions::default(), Box::new(create)).await
}

struct InBrowser {
    app: App,
    /// What the page was last told.
    reported: (String, bool),
    /// What the address bar was last made to show.
    linked: Option<Linkable>,
}

impl eframe::App for InBrowser {
    fn ui(&mut self, ui: &mut Ui, frame: &mut eframe::Frame) {
        let settings = self.app.settings;
        self.app.ui(ui, frame);
        // A phone may drop the page without warning.
        if let Some(storage) = frame.storage_mut().filter(|_| self.app.settings != settings) {
            self.app.save(storage);
        }
        self.update_address_bar();
        self.report();
    }

    fn save(&mut self, storage: &mut dyn eframe::Storage) {
        self.app.save(storage);
    }

    fn persist_egui_memory(&self) -> bool {
        false
    }
}

impl InBrowser {
    fn update_address_bar(&mut self) {
        self.linked.take_if(|_| std::mem::take(&mut self.app.documents.host.has_new_link));
        let Documents { own, course, .. } = &self.app.documents;
        // A game of the user's own matters more than the lesson that hides it.
        let lesson = course.as_ref().filter(|_| !own.session.has_game()).map(Link::of_lesson);
        let linkable = Some(Linkable::of(own, lesson.clone()));
        if !self.app.has_dialog() && linkable != self.linked {
            let link =
                lesson.or_else(|| Link::of(own).ok()).filter(|link| *link != Link::default());
            web::show_link(&link.map(|link| link.to_string()).unwrap_or_default());
            self.linked = linkable;
        }
    }

    /// A canvas is silent to a screen reader, so the page repeats what matters as text.
    fn report(&mut self) {
        let documents = &mut self.app.documents;
        let mut text = spoken(documents);
        if let Some(notice) = &documents.notice {
            text = format!("{} {text}", notice.text());
        }
        if let Some(change) = &documents.pending {
            text = format!("{} {text}", documents.losses(change).warning(change));
        }
        let state = (text, documents.losses(&Change::Close).has_unsaved());
        if state != self.reported {
            web::report(&state.0, state.1);
            self.reported = state;
        }
    }
}

/// All that a link depends on. Making one plays the game again, so it is done only on a change.
#[derive(PartialEq)]
struct Linkable {
    lesson: Option<Link>,
    rules: Option<table::rules::Rules>,
    page: Page,
    /// The moment, unless the machine is running through it.
    moment: Option<machine::Machine>,
    game: (machine::Setup, machine::Hand, Vec<game::Tile>),
    ultimate: (Vec<ultimate::Move>, [crate::pages::ultimate::game::Seat; 2]),
}

impl Linkable {
    fn of(Workspace { session, page, ultimate, .. }: &Workspace, lesson: Option<Link>) -> Self {
        let seats = game::Player::BOTH.map(|side| ultimate.game.seat(side));
        Self {
            lesson,
            rules: Link::rules_in(session.socket()).cloned(),
            page: *page,
            moment: (!session.is_moving()).then(|| session.now().clone()),
            game: (session.setup(), session.record().latest().hand(), session.now().human_moves()),
            ultimate: (ultimate.game.moves().to_vec(), seats),
        }
    }
}

fn spoken(documents: &mut Documents) -> String {
    let lesson =
        documents.course.as_ref().map(|course| format!("{} ", course.spoken())).unwrap_or_default();
    if let Some(symptom) = documents.course.as_ref().and_then(|course| course.symptom()) {
        return lesson + &symptom;
    }
    let workspace = documents.workspace();
    if workspace.page == Page::Ultimate {
        let last = workspace
            .ultimate
            .game
            .moves()
            .last()
            .map(|last| format!("The last move was {last}. "));
        return format!(
            "{lesson}{}{}",
            last.unwrap_or_default(),
            workspace.ultimate.sentence(None)
        );
    }
    let session = &mut workspace.session;
    format!(
        "{lesson}{} The ROM is {}: {}.",
        if workspace.page == Page::Make {
            workspace.make.sentence(session)
        } else {
            session.sentence()
        },
        session.socket().name(),
        session.report().verdict()
    )
}
