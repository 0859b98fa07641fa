//! The panel in a browser. The page (`web/page.js`) picks and downloads files and owns the address.

use std::cell::RefCell;

use eframe::web_sys::js_sys::Uint8Array;
use egui::{Context, Ui};
use wasm_bindgen::prelude::*;

use super::{
    Download, Event,
    tray::{Tray, too_many},
};
use crate::model::{socket::File, source::Source};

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
    /// Says the panel's state to a screen reader, and whether leaving would lose edits.
    pub(crate) fn report(text: &str, unsaved: bool);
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

/// Has whatever the page sends from now on ask for a frame.
pub(crate) fn connect(ctx: &Context) {
    INBOX.with_borrow_mut(|inbox| inbox.1 = Some(ctx.clone()));
}

#[derive(Default)]
pub(crate) struct Host {
    /// Set when the address bar may no longer show what we last put there.
    pub(crate) has_new_link: bool,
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
    pub(crate) fn poll(&mut self, _: &Ui, _: Option<&File>, _: bool) -> Vec<Event> {
        let events = INBOX.with_borrow_mut(|inbox| std::mem::take(&mut inbox.0));
        self.has_new_link |= events.iter().any(|event| matches!(event, Event::Link(_)));
        events
    }
}
