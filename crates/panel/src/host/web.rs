//! The panel in a browser. The page (`web/page.js`) picks and downloads files and owns the address.

use std::cell::RefCell;

use eframe::web_sys::{HtmlCanvasElement, js_sys::Uint8Array};
use egui::Context;
use rom::Strategy;
use wasm_bindgen::prelude::*;

use super::{
    Download, Event,
    tray::{Tray, too_many},
};
use crate::{
    app::App,
    dialogs::{Dialog, Notice},
    documents::Change,
    link::Link,
    model::{
        session::Session,
        socket::{File, Socket},
        source::Source,
    },
    pages::{Page, Workspace},
};

#[wasm_bindgen(js_namespace = noughtsPage)]
extern "C" {
    fn pick();
    fn download(name: &str, bytes: &[u8]);
    /// Puts a fragment in the address bar, or clears it.
    #[wasm_bindgen(js_name = showLink)]
    fn show_link(fragment: &str);
    /// Tries to put the page's address, with this fragment, on the clipboard.
    #[wasm_bindgen(js_name = copyLink)]
    fn copy_link(fragment: &str);
    /// Says the panel's state to a screen reader, and whether leaving would lose edits.
    fn report(text: &str, unsaved: bool);
}

thread_local! {
    /// What the page has sent since the last frame, and the means to ask for another.
    static INBOX: RefCell<(Vec<Event>, Option<Context>)> = RefCell::default();
    static TRAY: RefCell<Tray> = RefCell::default();
}

fn post(event: Event) {
    INBOX.with_borrow_mut(|(events, ctx)| {
        events.push(event);
        ctx.iter().for_each(Context::request_repaint);
    });
}

/// Starts the panel on a canvas. The page must first define `noughtsPage`.
#[wasm_bindgen]
pub async fn start(canvas: HtmlCanvasElement) -> Result<(), JsValue> {
    let create = |creation: &eframe::CreationContext<'_>| {
        INBOX.with_borrow_mut(|inbox| inbox.1 = Some(creation.egui_ctx.clone()));
        let session = Session::new(Socket::built_in(Strategy::Classic));
        Ok(Box::new(App::new(&creation.egui_ctx, session, creation.storage)) as _)
    };
    eframe::WebRunner::new().start(canvas, eframe::WebOptions::default(), Box::new(create)).await
}

/// Takes the files that were picked or dropped together.
#[wasm_bindgen(js_name = openFiles)]
#[expect(unreachable_pub, reason = "it is the page that calls this")]
pub fn open_files(names: Vec<String>, contents: Vec<Uint8Array>) {
    let source = |(name, bytes): (String, Uint8Array)| Source::Content(name, bytes.to_vec().into());
    let files = names.into_iter().zip(contents).map(source).collect();
    let events = TRAY.with_borrow_mut(|tray| tray.open(files));
    events.unwrap_or_else(|cause| vec![Event::Failed(cause)]).into_iter().for_each(post);
}

/// Takes one file.
#[wasm_bindgen(js_name = openFile)]
#[expect(unreachable_pub, reason = "it is a page that calls this")]
pub fn open_file(name: String, bytes: &[u8]) {
    open_files(vec![name], vec![bytes.into()]);
}

/// Takes word of a file that the browser could not read.
#[wasm_bindgen(js_name = refuseFile)]
#[expect(unreachable_pub, reason = "it is the page that calls this")]
pub fn refuse_file(name: &str, cause: &str) {
    post(Event::Failed(format!("{name}: {}", cause.trim_end_matches('.'))));
}

/// Takes word that too many files were dropped together.
#[wasm_bindgen(js_name = refuseFiles)]
#[expect(unreachable_pub, reason = "it is the page that calls this")]
pub fn refuse_files(count: usize) {
    post(Event::Failed(too_many(count)));
}

/// Takes word of whether an address reached the clipboard.
#[wasm_bindgen(js_name = linkCopied)]
#[expect(unreachable_pub, reason = "it is the page that calls this")]
pub fn link_copied(address: &str, copied: bool) {
    post(Event::News(if copied {
        format!("Copied, and also in the address bar: {address}")
    } else {
        format!(
            "The browser keeps this page from the clipboard. The link is in the address bar: {address}"
        )
    }));
}

/// Takes the fragment of the page's address.
#[wasm_bindgen(js_name = followLink)]
#[expect(unreachable_pub, reason = "it is the page that calls this")]
pub fn follow_link(fragment: String) {
    post(Event::Link(fragment));
}

#[derive(Default)]
pub(crate) struct Host {
    /// What the page was last told.
    reported: (String, bool),
    /// What the address bar was last made to show, unless the user has typed over it.
    linked: Option<View>,
}

/// All that a link depends on. Making one plays the game again, so it is done only on a change.
#[derive(PartialEq)]
struct View {
    lesson: Option<Link>,
    rules: Option<rom::make::Rules>,
    page: Page,
    /// The moment, unless the machine is running through it.
    moment: Option<machine::Machine>,
    game: (machine::Setup, machine::Hand, Vec<game::Tile>),
    ultimate: (Vec<ultimate::Move>, [crate::pages::ultimate::game::Seat; 2]),
}

impl View {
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

impl Host {
    pub(crate) fn pick(&mut self) {
        pick();
    }

    /// A page is never told whether a download was kept, so the edits stay unsaved.
    pub(crate) fn save(&mut self, Download { name, bytes, .. }: Download) {
        download(&name, &bytes);
        post(Event::News(format!("The browser was asked to download {name}. Check that it has.")));
    }

    pub(crate) fn is_asking(&self) -> bool {
        false
    }

    /// A browser cannot watch a file, so it has no use for the one in the socket.
    pub(crate) fn poll(&mut self, _: &Context, _: Option<&File>, _: bool) -> Vec<Event> {
        let events = INBOX.with_borrow_mut(|inbox| std::mem::take(&mut inbox.0));
        self.linked.take_if(|_| events.iter().any(|event| matches!(event, Event::Link(_))));
        events
    }
}

impl App {
    pub(crate) fn copy_link(&mut self) {
        match self.course.as_ref().map_or_else(|| Link::of(&self.own), |it| Ok(Link::of_lesson(it)))
        {
            Ok(link) => copy_link(&link.to_string()),
            Err(reason) => self.notice = Some(Notice::error(reason.to_owned())),
        }
    }

    /// Keeps the address bar current. A canvas is silent to a screen reader, so the page also
    /// repeats what matters as text.
    pub(crate) fn tell_page(&mut self) {
        // A game of the user's own matters more than the lesson that hides it.
        let course = self.course.as_ref().filter(|_| !self.own.session.has_game());
        let view = Some(View::of(&self.own, course.map(Link::of_lesson)));
        if self.dialog.is_none() && view != self.host.linked {
            let link = course.map(Link::of_lesson).or_else(|| Link::of(&self.own).ok());
            let link = link.filter(|link| *link != Link::default());
            show_link(&link.map(|link| link.to_string()).unwrap_or_default());
            self.host.linked = view;
        }
        let mut text = self.spoken();
        if let Some(notice) = &self.notice {
            text = format!("{} {text}", notice.text());
        }
        if let Some(Dialog::Confirm(change)) = &self.dialog {
            text = format!("{} {text}", self.losses(change).warning(change));
        }
        let state = (text, self.losses(&Change::Close).has_unsaved());
        if state != self.host.reported {
            report(&state.0, state.1);
            self.host.reported = state;
        }
    }

    fn spoken(&mut self) -> String {
        let lesson =
            self.course.as_ref().map(|course| format!("{} ", course.words())).unwrap_or_default();
        let workspace = self.workspace();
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
            session.report().verdict
        )
    }
}
