//! A table by rules: a list to add to and reorder.

use egui::{
    Align, Button, Layout, PopupCloseBehavior, ScrollArea, Ui,
    containers::menu::{MenuButton, MenuConfig},
    text::LayoutJob,
    vec2,
};
use game::{Player, Position, Tile};
use table::{
    Work,
    rules::{Action, Condition, Rule, Rules},
};

use crate::{
    look::{
        canvas::Canvas,
        controls::{Icon, IconButton, aside, styled, title},
        layout::{band, from_right, row, spot},
        screen::{control_height, is_small, is_touch},
        theme::{Palette, mono, sans, strong},
    },
    model::{message::Make, place::Spot, session::Session, workshop::OwnTable},
    outbox::Outbox,
};

pub(super) fn show(ui: &mut Ui, table: &OwnTable, session: &Session) {
    let Work::Rules(old) = table.work() else { return };
    let mut rules = old.clone();
    title(ui, "Add a rule");
    ui.add_enabled_ui(rules.0.len() < Rules::LONGEST, |ui| {
        ui.horizontal_wrapped(|ui| rules.0.extend(show_palette(ui).map(Rule::from)))
    });
    ui.separator();
    aside(
        ui,
        "The first rule that offers a free tile decides, and takes the lowest. If none does, the machine stalls.",
    );

    let mut uses = vec![0; old.0.len()];
    for (index, _) in
        table.outcome().replies.iter().filter_map(|&(position, _)| old.choose(position))
    {
        uses[index] += 1;
    }
    let fired = marked_position(session)
        .filter(|_| table.is_in(session.socket()))
        .and_then(|position| old.choose(position));
    let fired = fired.map(|(index, _)| index);
    ui.spacing_mut().item_spacing.y = 2.0;
    for (index, uses) in uses.into_iter().enumerate() {
        let rect = band(ui, control_height(ui) + if is_touch(ui) { 12.0 } else { 6.0 });
        let canvas = Canvas::new(ui);
        if fired == Some(index) {
            canvas.plate(rect, 6.0, canvas.tint(canvas.lamp, 0.14), canvas.tint(canvas.lamp, 0.6));
        }
        if index + 1 == old.0.len() {
            spot(ui, Spot::NewRule, rect);
        }
        let ui = &mut row(ui, &format!("rule {index}"), rect.shrink2(vec2(6.0, 0.0)));
        show_rule(ui, &mut rules, index, (uses, fired == Some(index)));
        if rules.0.len() < old.0.len() {
            break;
        }
    }
    spot(ui, Spot::Work, ui.min_rect());
    if rules.0.len() > old.0.len() {
        Spot::NewRule.reveal(ui.ctx());
    }
    if rules != *old {
        ui.send(Make::Edit(Work::Rules(rules)));
    }
}

/// The position whose rule is marked: the one that went wrong if the judge's game is on the board, and
/// otherwise the last that was looked up.
fn marked_position(session: &Session) -> Option<Position> {
    let (game, findings) = (session.now(), &session.report().image.findings);
    let shown = findings
        .first()
        .filter(|finding| (finding.first, &finding.moves) == (game.first(), &game.human_moves()));
    shown.map(|finding| finding.position).or_else(|| game.lookups().last()?.discs.position())
}

fn show_palette(ui: &mut Ui) -> Option<Action> {
    let add = |ui: &mut Ui, action: Action| {
        let button = ui.button(action.to_string()).accessible_name(format!("Add {action}"));
        button.on_hover_text(action.meaning()).clicked().then_some(action)
    };
    let named = Action::NAMED.map(|action| add(ui, action));
    let tiles = ui.menu_button("tile…", |ui| {
        Tile::all().filter_map(|tile| add(ui, Action::Tile(tile))).last()
    });
    named.into_iter().flatten().next().or(tiles.inner.flatten())
}

/// `uses` is how many replies the rule chooses, and `has_fired` whether it is marked.
fn show_rule(ui: &mut Ui, rules: &mut Rules, index: usize, (uses, has_fired): (usize, bool)) {
    let (palette, number, text) = (Palette::of(ui.ctx()), index + 1, rules.0[index].to_string());
    styled(ui, format!("{number:>2}"), mono(13.0), palette.faint);
    from_right(ui, |ui| {
        ui.spacing_mut().item_spacing.x = 3.0;
        let button = |ui: &mut Ui, icon, name: String, is_enabled| {
            let button =
                ui.add_enabled(is_enabled, IconButton::new(icon, "", &name)).on_hover_text(&name);
            // After the first click of a double one, another rule has this place.
            button.clicked() && !button.double_clicked() && !button.triple_clicked()
        };
        let removes = button(ui, Icon::Close, format!("Remove rule {number}"), true);
        let sinks =
            button(ui, Icon::Open, format!("Move rule {number} down"), number < rules.0.len());
        let rises = button(ui, Icon::Up, format!("Move rule {number} up"), index > 0);
        let menu = MenuButton::from_button(Button::new("if…"))
            .config(MenuConfig::new().close_behavior(PopupCloseBehavior::CloseOnClickOutside));
        let (menu, _) = menu.ui(ui, |ui| show_conditions(ui, &mut rules.0[index].conditions));
        menu.accessible_name(format!("Conditions of rule {number}"))
            .on_hover_text("Use this rule only if…");
        ui.add_space(6.0);
        let is_tight = ui.available_width() < 190.0;
        if uses == 0 && !is_tight {
            styled(ui, "never used", sans(12.5), palette.lamp);
        } else if ui.available_width() > 260.0 {
            styled(ui, strings::count(uses, "reply", "replies"), sans(12.5), palette.faint);
        }
        ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
            let (shown, ink) = match uses {
                0 if is_tight => (format!("{text} (never used)"), palette.lamp),
                _ => (text.clone(), palette.text),
            };
            let size = if is_tight { 12.5 } else { 14.5 };
            let mut job = LayoutJob::simple(shown, strong(size), ink, ui.available_width());
            job.wrap.max_rows = (ui.max_rect().height() / (size * 1.25)) as usize;
            let mark = if has_fired { ", which is marked" } else { "" };
            let label = ui.label(ui.painter().layout_job(job));
            label.accessible_name(format!("Rule {number}: {text}{mark}"));
        });
        match () {
            () if removes => _ = rules.0.remove(index),
            () if sinks => rules.0.swap(index, index + 1),
            () if rises => rules.0.swap(index, index - 1),
            () => {}
        }
    });
}

fn show_conditions(ui: &mut Ui, conditions: &mut Vec<Condition>) {
    let mut tick = |ui: &mut Ui, condition: Condition| {
        let mut is_set = conditions.contains(&condition);
        if ui.checkbox(&mut is_set, condition.to_string()).changed() {
            conditions.retain(|it| *it != condition);
            conditions.extend(is_set.then_some(condition));
        }
    };
    aside(ui, "Use this rule only if all these are so:");
    ui.spacing_mut().interact_size.y = if is_touch(ui) { 36.0 } else { 20.0 };
    let groups: [Vec<_>; 3] = [
        Condition::of(Player::Human).collect(),
        Condition::of(Player::Machine).collect(),
        (1..=Condition::MOVES).map(Condition::Move).collect(),
    ];
    let layout =
        if is_small(ui) { Layout::top_down(Align::Min) } else { Layout::left_to_right(Align::Min) };
    ScrollArea::vertical().max_height(ui.ctx().content_rect().height() * 0.6).show(ui, |ui| {
        ui.with_layout(layout, |ui| {
            for group in groups {
                ui.vertical(|ui| group.into_iter().for_each(|it| tick(ui, it)));
            }
        });
    });
}
