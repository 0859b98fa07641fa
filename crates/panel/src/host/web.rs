//! The panel in a browser. The page (`web/page.js`) picks and downloads files and owns the address.

#![expect(unreachable_pub, reason = "it is the page that calls what is public here")]

use std::cell::RefCell;

use egui::{Context, Ui};
use wasm_bindgen::prelude::*;
use web_sys::{Storage, js_sys::Uint8Array};

use super::keeper::Store;
use crate::{
    model::{
        Model, Notice,
        file::File,
        message::{Download, Message},
        settings::Settings,
        tray::too_many,
    },
    outbox::Outbox,
};

#[wasm_bindgen(js_namespace = noughtsPage)]
extern "C" {
    fn pick();
    fn download(name: &str, bytes: &[u8]);
    /// Puts a fragment in the address bar, or clears it.
    #[wasm_bindgen(js_name = showLink)]
    pub(crate) fn show_link(fragment: &str);
    /// Tries to put the page's address, with this fragment, on the clipboard.
    #[wasm_bindgen(js_name = copyLink)]
    pub(crate) fn copy_link(fragment: &str);
    /// Says the panel's state to a screen reader, and whether leaving would lose work.
    pub(crate) fn report(text: &str, would_lose_work: bool);
}

/// What the page has sent since the last frame, and the means to ask for another.
#[derive(Default)]
struct Inbox {
    messages: Vec<Message>,
    has_store_changed: bool,
    ctx: Option<Context>,
}

thread_local! {
    static INBOX: RefCell<Inbox> = RefCell::default();
}

fn wake(change: impl FnOnce(&mut Inbox)) {
    INBOX.with_borrow_mut(|inbox| {
        change(inbox);
        if let Some(ctx) = &inbox.ctx {
            ctx.request_repaint();
        }
    });
}

fn post(message: Message) {
    wake(|inbox| inbox.messages.push(message));
}

fn tell(notice: Notice) {
    post(Message::Tell(Some(notice)));
}

/// Takes the files that were picked or dropped together.
#[wasm_bindgen(js_name = openFiles)]
pub fn open_files(names: Vec<String>, contents: Vec<Uint8Array>) {
    let file = |(name, bytes): (String, Uint8Array)| File::new(name, &bytes.to_vec());
    post(Message::Open(names.into_iter().zip(contents).map(file).collect()));
}

/// Takes word that another tab has stored something.
#[wasm_bindgen(js_name = storeChanged)]
pub fn store_changed() {
    wake(|inbox| inbox.has_store_changed = true);
}

/// Takes word of a file that the browser could not read.
#[wasm_bindgen(js_name = refuseFile)]
pub fn refuse_file(name: &str, cause: &str) {
    tell(Notice::failure(&format!("{name}: {}", cause.trim_end_matches('.'))));
}

/// Takes word that too many files were dropped together.
#[wasm_bindgen(js_name = refuseFiles)]
pub fn refuse_files(count: usize) {
    tell(Notice::failure(&too_many(count)));
}

/// Takes word of whether an address reached the clipboard.
#[wasm_bindgen(js_name = linkCopied)]
pub fn link_copied(address: &str, copied: bool) {
    tell(Notice::news(if copied {
        format!("Copied, and also in the address bar: {address}")
    } else {
        format!(
            "The browser keeps this page from the clipboard. The link is in the address bar: {address}"
        )
    }));
}

/// Takes the fragment of the page's address.
#[wasm_bindgen(js_name = followLink)]
pub fn follow_link(fragment: String) {
    post(Message::Follow(fragment));
}

/// Has whatever the page sends from now on ask for a frame.
pub(crate) fn connect(ctx: &Context) {
    INBOX.with_borrow_mut(|inbox| inbox.ctx = Some(ctx.clone()));
}

#[derive(Default)]
pub(crate) struct Host {
    /// Set when the address bar may no longer show what we last put there.
    pub(crate) has_new_link: bool,
}

impl Host {
    /// A page is never told whether a download was kept.
    pub(crate) fn choose(&mut self, file: Option<Download>, _: &Settings) {
        let Some(Download { name, bytes, .. }) = file else { return pick() };
        download(&name, &bytes);
        tell(Notice::news(format!("The browser was asked to download {name}. Check that it has.")));
    }

    pub(crate) fn is_asking(&self) -> bool {
        false
    }

    /// Passes on what the page has sent. Returns whether another tab has stored something.
    pub(crate) fn poll(&mut self, ui: &Ui, _: &Model) -> bool {
        let messages = INBOX.with_borrow_mut(|inbox| std::mem::take(&mut inbox.messages));
        for message in messages {
            self.has_new_link |= matches!(message, Message::Follow(_));
            ui.ctx().send(message);
        }
        INBOX.with_borrow_mut(|inbox| std::mem::take(&mut inbox.has_store_changed))
    }
}

/// The store that a page's tabs share, or that of this tab alone.
pub(crate) enum BrowserStore {
    Shared,
    Tab,
}

const FORBIDDEN: &str = "the browser does not let this page store anything";

impl BrowserStore {
    fn storage(&self) -> Result<Storage, String> {
        let open = |window: web_sys::Window| match self {
            Self::Shared => window.local_storage(),
            Self::Tab => window.session_storage(),
        };
        Ok(web_sys::window().and_then(|window| open(window).ok()?).ok_or(FORBIDDEN)?)
    }
}

impl Store for BrowserStore {
    fn get(&self, key: &str) -> Result<Option<String>, String> {
        self.storage()?.get_item(key).map_err(|_| FORBIDDEN.to_owned())
    }

    fn set(&mut self, key: &str, text: &str) -> Result<(), String> {
        self.storage()?.set_item(key, text).map_err(|_| "the browser's store is full".to_owned())
    }
}
