//! The one judge of all three ways: every game, played on the circuit.

use egui::{Grid, Ui, Vec2};
use machine::verify::Report;
use table::{
    Work,
    grade::{Finding, Flaw, Verdict},
};

use crate::{
    look::{
        canvas::Canvas,
        controls::{aside, primary, styled, title, warning},
        layout::{from_right, space},
        theme::{Palette, mono},
    },
    model::{
        message::{Make, Message, Play},
        place::{Spot, Tab},
        session::Session,
        workshop::{Method, OwnTable},
    },
    outbox::{Outbox, Sends},
    tabs::verdict,
    words::{plural, sentence, thousands},
};

pub(super) fn show(ui: &mut Ui, table: &OwnTable, hides_game: bool, session: &Session) {
    aside(ui, "The judge plays every game on the circuit.");
    if !table.is_in(session.socket()) {
        return show_unburnt(ui, table, session);
    }
    let report = session.report();
    verdict::show_word(ui, report, 22.0);
    if let Some(reason) = &session.socket().misfit {
        verdict::show_misfit(ui, session, reason);
        aside(ui, "To judge the table itself, choose a built-in board on the Machine page.");
        return;
    }
    for text in &session.socket().fit.warnings {
        warning(ui, sentence(text));
    }
    ui.scope(|ui| show_counts(ui, report));
    ui.separator();
    match report.image.findings.first() {
        Some(_) if hides_game => {
            _ = aside(ui, "This lesson leaves it to you to find a game that beats it.")
        }
        Some(finding) => show_finding(ui, finding, table),
        None if report.verdict() == Verdict::Perfect => {
            _ = ui.label("Nobody can beat it, and it never lets a forced win go.")
        }
        None => _ = ui.label(report.worst().unwrap_or_else(|| sentence(report.summary()))),
    }
    if matches!(table.work(), Work::Learned(_)) && ui.button("Play it on the machine").clicked() {
        ui.send(Play::NewGame);
        ui.send(Message::ShowTab(Tab::Lookups));
    }
}

fn show_unburnt(ui: &mut Ui, table: &OwnTable, session: &Session) {
    let is_older =
        session.socket().work.as_deref().map(Method::of) == Some(Method::of(table.work()));
    title(ui, if is_older { "Changed since it was burnt" } else { "Not burnt yet" });
    if Method::of(table.work()) != Method::Learning {
        ui.label("Once your table is in the socket, it is judged again at every change.");
        return;
    }
    let losses = plural(table.outcome().losing_games, "game");
    ui.label(format!(
        "Burning stores each box's commonest bead in the chip. That table would now lose {losses}."
    ));
    ui.add(primary(ui, "Burn it")).sends(Make::Burn);
}

fn show_counts(ui: &mut Ui, report: &Report) {
    let palette = Palette::of(ui.ctx());
    let totals = report.image.totals();
    let rows = [
        ("wins", totals.wins, palette.text),
        ("draws", totals.draws, palette.text),
        ("losses", totals.losses, palette.bad),
        ("stalls", totals.stalls, palette.bad),
        ("missed wins", totals.missed_wins, palette.lamp),
    ];
    ui.spacing_mut().interact_size.y = 18.0;
    Grid::new("counts").spacing([10.0, 1.0]).min_col_width(36.0).show(ui, |ui| {
        for (name, count, ink) in rows {
            from_right(ui, |ui| {
                let ink = if count > 0 { ink } else { palette.faint };
                let number = styled(ui, thousands(count), mono(14.0), ink);
                number.accessible_name(format!("{name}: {count}"));
            });
            aside(ui, name);
            ui.end_row();
        }
    });
}

fn show_finding(ui: &mut Ui, finding: &Finding, table: &OwnTable) {
    let text = match finding.kind {
        Flaw::Loss => "The shortest game that beats it",
        Flaw::Stall => "The shortest game that stalls it",
        Flaw::MissedWin => "Nobody can beat it, but it misses a win",
    };
    title(ui, text);
    ui.horizontal(|ui| {
        let rect = space(ui, Vec2::splat(72.0));
        Canvas::new(ui).small_board(rect, finding.position.address(), finding.answer.tile);
        ui.vertical(|ui| {
            ui.label(finding.title());
            if let (Work::Rules(rules), None) = (table.work(), &finding.answer.circuit)
                && let Some((index, _)) = rules.choose(finding.position)
            {
                aside(ui, format!("Rule {}, “{}”, goes wrong here.", index + 1, rules.0[index]));
            }
        });
    });
    aside(ui, finding.to_string());
    ui.horizontal_wrapped(|ui| {
        let is_learner = matches!(table.work(), Work::Learned(_));
        if ui.button("Show that game").clicked() {
            ui.send(Play::Replay(finding.first, finding.opening, finding.moves.clone()));
            Spot::Top.reveal(ui.ctx());
            // The board beside the matchboxes is theirs, and not the machine's.
            if is_learner {
                ui.send(Message::ShowTab(Tab::Lookups));
            }
        }
        if ui.button("Why this byte?").clicked() {
            ui.send(Message::ShowTab(Tab::Why));
            ui.send(Play::ShowFinding(finding.clone()));
        }
    });
}
