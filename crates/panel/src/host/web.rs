//! The panel in a browser. The page (`web/page.js`) picks and downloads files and owns the address.

use std::cell::RefCell;

use eframe::web_sys::HtmlCanvasElement;
use egui::Context;
use rom::{
    Strategy,
    format::{Dump, ReadOptions},
};
use wasm_bindgen::prelude::*;

use super::{Download, Event};
use crate::{
    app::App,
    dialogs::Notice,
    model::{
        link::Link,
        session::Session,
        socket::{File, Socket},
    },
};

#[wasm_bindgen(js_namespace = noughtsPage)]
extern "C" {
    fn pick();
    fn download(name: &str, bytes: &[u8]);
    /// Puts a fragment in the address bar, and returns the whole address.
    fn link(fragment: &str) -> String;
    /// Says the panel's state to a screen reader, and whether leaving would lose edits.
    fn report(text: &str, unsaved: bool);
}

thread_local! {
    /// What the page has sent since the last frame, and the means to ask for another.
    static INBOX: RefCell<(Vec<Event>, Option<Context>)> = RefCell::default();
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

/// Takes a file that was picked or dropped.
#[wasm_bindgen(js_name = openFile)]
#[expect(unreachable_pub, reason = "it is the page that calls this")]
pub fn open_file(name: String, bytes: &[u8]) {
    let options = ReadOptions::default();
    post(match Dump::read(bytes, options) {
        Ok(dump) => Event::Opened(File { name, path: None, dump, options, encoding: None }),
        Err(error) => Event::Failed(format!("{name}: {error}")),
    });
}

/// Takes word of a file that the browser could not read.
#[wasm_bindgen(js_name = refuseFile)]
#[expect(unreachable_pub, reason = "it is the page that calls this")]
pub fn refuse_file(name: &str, cause: &str) {
    post(Event::Failed(format!("{name}: {}", cause.trim_end_matches('.'))));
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
}

impl Host {
    pub(crate) fn pick(&mut self) {
        pick();
    }

    pub(crate) fn save(&mut self, Download { name, bytes, is_image }: Download) {
        download(&name, &bytes);
        post(Event::Saved { name, is_image });
    }

    pub(crate) fn is_asking(&self) -> bool {
        false
    }

    /// A browser cannot watch a file, so it has no use for the one in the socket.
    pub(crate) fn poll(&mut self, _: &Context, _: Option<&File>, _: bool) -> Vec<Event> {
        INBOX.with_borrow_mut(|inbox| std::mem::take(&mut inbox.0))
    }
}

impl App {
    pub(crate) fn copy_link(&mut self, ctx: &Context) {
        self.notice = Some(match Link::of(&self.workspace().session) {
            Ok(game) => {
                let address = link(&game.to_string());
                ctx.copy_text(address.clone());
                Notice::news(format!("Copied, and also in the address bar: {address}"))
            }
            Err(reason) => Notice::error(reason.to_owned()),
        });
    }

    /// A canvas is silent to a screen reader, so the page repeats what matters as text.
    pub(crate) fn tell_page(&mut self) {
        let mut text = self.spoken();
        if let Some(notice) = &self.notice {
            text = format!("{} {text}", notice.text());
        }
        let state = (text, self.own.session.socket().unsaved() > 0);
        if state != self.host.reported {
            report(&state.0, state.1);
            self.host.reported = state;
        }
    }

    fn spoken(&mut self) -> String {
        let lesson =
            self.course.as_ref().map(|course| format!("{} ", course.words())).unwrap_or_default();
        let workspace = self.workspace();
        if workspace.page == crate::pages::Page::Ultimate {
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
            session.sentence(),
            session.socket().name(),
            session.report().verdict
        )
    }
}
