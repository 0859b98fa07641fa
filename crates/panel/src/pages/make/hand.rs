//! A table by hand: the machine asks wherever it has no reply.

use egui::{Rect, Ui, Vec2, vec2};
use game::{Player, Position, Tile};
use table::grade::Flaw;

use crate::{
    look::{
        canvas::Canvas,
        controls::{aside, heading, hotspot, is_active, primary_if, title},
        layout::{cells, spot},
        screen::worded,
        theme::mono,
    },
    model::{message::Make, place::Spot, session::Session, workspace::Workspace},
    outbox::{Outbox, Sends},
    words::thousands,
};

/// The side of each small board.
const CARD: f32 = 54.0;

pub(super) fn show(ui: &mut Ui, workspace: &Workspace) {
    let (table, session) = (workspace.table(), &workspace.session);
    let (is_burnt, gaps) = (table.is_in(session.socket()), table.gaps(session));
    let (missing, stored) = (gaps.len(), &table.outcome().replies);
    let count =
        |count, one, many| format!("{} {}", thousands(count), if count == 1 { one } else { many });
    if missing == 0 {
        heading(ui, "No reply is missing", 18.0);
        aside(ui, "Every game can be played to its end. Now see what the judge says.");
    } else {
        heading(ui, format!("{} missing", count(missing, "reply is", "replies are")), 18.0);
        let for_human = gaps.iter().filter(|gap| gap.first == Player::Human).count();
        let text = format!(
            "{for_human} when the human starts, and {} when the machine does. Play, and it asks whenever it is \
             stuck. Each answer leads to new positions, so the count rises before it falls.",
            missing - for_human
        );
        aside(ui, text);
    }
    ui.horizontal_wrapped(|ui| {
        let (text, can_go) = ("Go to the next", is_burnt && missing > 0);
        let is_urged = can_go && table.question(session).is_none();
        let button = ui.add_enabled(can_go, primary_if(ui, is_urged, text));
        spot(ui, Spot::Work, button.rect);
        if button.on_hover_text("Plays up to a missing reply (G)").clicked() {
            ui.send(Make::GoToGap);
            Spot::Top.reveal(ui.ctx());
        }
        let mut is_symmetric = workspace.workshop.is_symmetric;
        ui.checkbox(&mut is_symmetric, "Also store it turned and mirrored")
            .sends(Make::SetSymmetric(is_symmetric));
    });
    ui.separator();
    if stored.is_empty() {
        title(ui, "How to fill the chip");
        for line in [
            "1.  Put an X on the board. The blank chip has no reply, so the machine stalls.",
            "2.  Click the tile where its O should go. That tile's number is stored at the board's address.",
            "3.  Play on, or go to the next missing reply, until there are none.",
        ] {
            ui.label(worded(ui, line));
        }
        aside(
            ui,
            "The article's author worked like this, but he stored each turned or mirrored position separately.",
        );
        return;
    }
    let in_play = count(stored.len(), "reply", "replies");
    title(ui, worded(ui, format!("{in_play} in play. Click one to change it.")));
    show_replies(ui, stored.to_vec(), is_burnt, session);
}

/// Each reply as a small board. If they are the ones in the socket, any that lose come first.
fn show_replies(
    ui: &mut Ui,
    mut replies: Vec<(Position, Tile)>,
    is_burnt: bool,
    session: &Session,
) {
    let findings = session.report().image.findings.iter();
    let losses = findings.filter(|finding| is_burnt && finding.kind == Flaw::Loss);
    let blunders: Vec<_> = losses.map(|finding| finding.position).collect();
    replies.sort_by_key(|(position, _)| !blunders.contains(position));
    let (canvas, pitch) = (Canvas::new(ui), vec2(CARD + 10.0, CARD + 24.0));
    let corners = cells(ui, replies.len(), pitch, Vec2::X * 4.0);
    for ((position, tile), corner) in replies.into_iter().zip(corners) {
        let card = Rect::from_min_size(corner + Vec2::splat(3.0), Vec2::splat(CARD));
        // A row beyond each edge is kept, so that the Tab key can go on to it.
        if !ui.is_rect_visible(card.expand(pitch.y)) {
            continue;
        }
        let (address, loses) = (position.address(), blunders.contains(&position));
        let flaw = if loses { ", which loses" } else { "" };
        let name = format!("Change the reply to {}: tile {tile}{flaw}", table::discs(address));
        let response = hotspot(ui, card, address, &name).on_hover_text(name);
        canvas.small_board(card, address, Some(tile));
        let (text, ink) = if loses {
            ("loses".to_owned(), canvas.bad)
        } else if let Some(entry) = session.table().and_then(|table| table.entry(position)) {
            (entry.address.to_string(), canvas.faint)
        } else {
            (format!("tile {tile}"), canvas.faint)
        };
        canvas.centred(card.center_bottom() + vec2(0.0, 10.0), text, mono(11.0), ink);
        if is_active(&response) || loses {
            let ink = if loses && !response.has_focus() { canvas.bad } else { canvas.accent };
            canvas.ring(card.expand(3.0), 5.0, ink);
        }
        if response.gained_focus() {
            response.scroll_to_me(None);
        }
        if response.clicked() {
            Spot::Top.reveal(ui.ctx());
        }
        response.sends_once(Make::Reopen(position));
    }
}
