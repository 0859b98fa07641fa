//! Phones and tablets.

use egui::{Role, Vec2};
use egui_kittest::kittest::NodeT;

use super::{PHONE, PHONE_ON_ITS_SIDE, SMALL_PHONE, TABLET, User};
use crate::{model::place::Page, pages::PAGES};

const TOUCH_SCREENS: [Vec2; 4] = [SMALL_PHONE, PHONE, PHONE_ON_ITS_SIDE, TABLET];

impl User {
    /// Checks that nothing runs off either side of the screen.
    #[track_caller]
    pub(super) fn fits_the_width(&mut self) -> &mut Self {
        let width = self.0.ctx.content_rect().width();
        // The schematic is a drawing, which is zoomed and panned.
        let is_drawing = self.app().model.workspace().place.page == Page::Schematic;
        for (name, node) in self.names().filter(|it| it.1.accesskit_node().bounding_box().is_some())
        {
            let rect = node.rect();
            let fits = rect.left() >= -0.5 && rect.right() <= width + 0.5;
            assert!(
                fits || is_drawing && name.starts_with("SW"),
                "{name:?} is at {rect} in a width of {width}"
            );
        }
        self
    }

    fn open_page(&mut self, title: &str) -> &mut Self {
        if self.can_see("Page: ") {
            self.click("Page: ");
        }
        self.click(title)
    }
}

#[test]
fn a_touch_screen_opens_on_the_simple_view_with_the_game_all_in_sight() {
    for size in TOUCH_SCREENS {
        let mut user = User::touching(size);
        user.sees("Full bench").play(&[7, 4]);
        for name in [
            "Tile 1:",
            "Tile 9:",
            "A17 is",
            "A0 is",
            "Address 8264:",
            "Lamp tile 1",
            "Address 8264 holds",
        ] {
            assert!(
                user.0.ctx.content_rect().contains_rect(user.find(name).rect()),
                "{name} at {size}"
            );
        }
    }
}

#[test]
fn every_page_fits_the_width_and_has_buttons_that_suit_a_finger() {
    for size in TOUCH_SCREENS {
        let mut user = User::touching(size);
        user.play(&[7, 4]).fits_the_width().click("Full bench");
        user.hand_in(&super::marks::CLASS);
        for (_, title, _) in PAGES {
            user.open_page(title).fits_the_width();
            for (name, node) in
                user.names().filter(|it| it.1.accesskit_node().role() == Role::Button)
            {
                // WCAG 2.2 asks for 24 pixels. The cells of Ultimate and the schematic's switches are the least.
                assert!(
                    node.rect().size().min_elem() >= 24.0,
                    "{name:?} is {} at {size}",
                    node.rect().size()
                );
            }
        }
        for way in ["By hand", "By rules", "By learning"] {
            user.open_page("Make").click(&format!("Make: {way}")).fits_the_width();
        }
        user.click("Lessons").fits_the_width();
    }
}

#[test]
fn the_probes_wrap_between_the_xs_and_the_os() {
    for size in TOUCH_SCREENS {
        let mut user = User::touching(size);
        user.follow("#lesson=fault/name&seed=7");
        let [x, o] = ["Probe SX1", "Probe SO1"].map(|name| user.find(name).rect());
        assert_eq!(x.left(), o.left(), "at {size}");
    }
}

#[test]
fn a_tap_on_a_bit_says_what_it_is_worth() {
    let mut user = User::touching(PHONE);
    user.play(&[7]).click("A6 is high").0.remove_cursor();
    let said =
        user.settle().texts().iter().filter(|it| it.contains("X on tile 7, worth 64")).count();
    assert_eq!(said, 2, "once as its name, and once as its tip");
}

#[test]
fn the_verdict_opens_from_the_simple_view_without_changing_the_choice() {
    let mut user = User::touching(PHONE);
    user.click("Verdict: perfect").sees("533 games").fits_the_width();
    assert_eq!(user.app().model.settings.view, None);
    user.click("Simple view").sees("Tray of X discs");
}

#[test]
fn a_tap_that_is_over_within_one_frame_still_points() {
    let mut user = User::touching(PHONE);
    user.follow("#lesson=address").click("Tile 1:").sees_no("The board waits");
    let pos = user.find("A9 is").rect().center();
    let (button, modifiers) = (egui::PointerButton::Primary, Default::default());
    let touch =
        [true, false].map(|pressed| egui::Event::PointerButton { pos, button, pressed, modifiers });
    user.0.input_mut().events.extend(touch.into_iter().chain([egui::Event::PointerGone]));
    // The bit itself, and its tooltip.
    assert_eq!(user.wait(0.5).texts().iter().filter(|it| it.starts_with("A9 is")).count(), 2);
}

#[test]
fn what_a_finger_has_tapped_stays_pointed_at_after_it_lifts() {
    use egui_kittest::{Harness, kittest::Queryable};

    use crate::look::{controls::is_pointed, screen::Screen};

    let show = |ui: &mut egui::Ui, pointed: &mut bool| {
        Screen { width: PHONE.x, is_touch: true }.apply(ui.ctx());
        let tile = ui.button("Tile");
        *pointed = is_pointed(ui, &tile);
    };
    let mut harness = Harness::new_ui_state(show, false);
    harness.get_by_label("Tile").click();
    harness.event(egui::Event::PointerGone);
    harness.run_steps(5);
    assert!(*harness.state());
}

#[test]
fn the_prompt_for_a_path_fits_a_narrow_window() {
    let mut user = User::at(PHONE);
    user.press_with(egui::Modifiers::COMMAND, egui::Key::O).sees("Path").fits_the_width();
}
