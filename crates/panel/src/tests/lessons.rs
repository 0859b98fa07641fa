use egui::Key;
use egui_kittest::kittest::NodeT;

use super::{User, store::Disk};
use crate::model::lessons::LESSONS;

/// What a learner does at one step.
#[derive(Clone, Copy)]
enum Action {
    Tiles(&'static [u8]),
    Type(&'static str),
    Click(&'static str),
    Cycles(usize),
    Do(fn(&mut User) -> &mut User),
}

use Action::{Click, Cycles, Do, Tiles, Type};

/// For each step of each lesson, a wrong action and the right one.
const COURSE: &[&[(Action, Action)]] = &[
    &[(Tiles(&[3]), Tiles(&[7])), (Tiles(&[2]), Tiles(&[4])), (Type("9"), Type("18"))],
    &[(Type("16"), Type("512")), (Type("72"), Type("8,264")), (Tiles(&[6]), Tiles(&[4]))],
    &[(Type("1"), Type("09")), (Tiles(&[9]), Tiles(&[2]))],
    &[
        (Tiles(&[4]), Cycles(4)),
        (Tiles(&[1]), Tiles(&[7])),
        (Click("It remembered"), Click("The switch")),
    ],
    &[
        (Type("8"), Type("1")),
        (Click("After X7,4,2:"), Click("After X7,4,9:")),
        (Click("The bytes are compressed"), Click("Different orders")),
    ],
    &[(Click("The machine would lose"), Click("A tile holds both")), (Type("4520"), Type("375"))],
    &[(Click("Store tile 2"), Click("Store tile 3")), (Tiles(&[7, 4, 2]), Tiles(&[7, 4, 1]))],
    &[
        (Type("81"), Type("162")),
        (Click("Cell 91:"), Click("Cell 96:")),
        (Click("Cell 72:"), Click("Cell 77:")),
    ],
    &[
        (Tiles(&[1, 2]), Tiles(&[1, 5])),
        (Type("9"), Type("3")),
        (
            Click("Check"),
            Do(|user| user.click("Go to the next").play(&[5]).click("Go to the next").play(&[1])),
        ),
    ],
    &[
        (Tiles(&[2, 4, 8, 6]), Tiles(&[7, 8, 9])),
        (
            Do(|user| user.click("Add win").click("Add block").click("Check")),
            Do(|user| user.raise(4, 1).raise(5, 2)),
        ),
        (Click("opposite corner"), Click("block fork")),
        (
            Do(|user| user.click("Add side").raise(9, 4).click("Check")),
            Do(|user| {
                user.click("Conditions of rule 4")
                    .click("X has opposite corners")
                    .press(&[Key::Escape])
            }),
        ),
    ],
    &[
        (Do(|user| user.play_matchboxes(false)), Do(|user| user.play_matchboxes(true))),
        (
            Do(|user| user.click("Train for 100 games").click("Burn it").click("Check")),
            Do(|user| user.click("Train for 200,000 games").click("Burn it")),
        ),
        (Click("It never saw"), Click("A risky move")),
    ],
    &[
        (Click("It draws a bead"), Click("Nothing at all")),
        (Click("It looked ahead"), Click("That move had")),
        (Click("By rules"), Click("By learning")),
    ],
    &[
        (Type("8264"), Type("8256")),
        (Click("PA"), Click("PB")),
        (
            Do(|user| user.hold("PB", Some(false))),
            Do(|user| user.enter("Find a net", "pb").click("Hold high").sees("Verdict: perfect")),
        ),
    ],
    &[
        (Type("0"), Type("1")),
        (Click("One more X"), Click("As many Xs")),
        (Click("EQUAL and FIRST"), Click("EQUAL xor FIRST")),
        (Type("1"), Type("0")),
    ],
    &[
        (Type("120"), Type("175 ns")),
        (Type("5"), Type("11")),
        (
            Do(|user| user.enter("Clock frequency", "11MHz").press(&[Key::Escape])),
            Do(|user| user.enter("Clock frequency", "12MHz").press(&[Key::Escape])),
        ),
        (Type("11"), Type("9")),
        (Click("Faster latches"), Click("A faster EPROM")),
    ],
    &[
        (Click("Check"), Do(User::find_symptom)),
        (Do(|user| user.enter("Your answer", "SX1").click("is stuck low")), Do(User::trace_fault)),
    ],
];

impl User {
    fn perform(&mut self, action: Action) -> &mut Self {
        match action {
            Tiles(tiles) => self.play(tiles),
            Type(answer) => self.enter("Your answer", answer),
            Click(name) if name.starts_with("Cell") && self.app().is_touch => {
                self.click(name).wait(0.5).click(name)
            }
            Click(name) => self.click(name),
            Cycles(count) => (0..count).fold(self, |user, _| user.click("Forward one cycle")),
            Do(action) => action(self),
        }
    }

    fn find_symptom(&mut self) -> &mut Self {
        for _ in 0..400 {
            if !self.can_see("You have found a symptom") {
                self.click("Try another position");
            }
        }
        self
    }

    /// Probes from the sensors on, and names the first net that is wrong.
    fn trace_fault(&mut self) -> &mut Self {
        for probe in self.texts().iter().filter(|it| it.starts_with("Probe ")) {
            let net = probe.trim_start_matches("Probe ");
            self.click(probe);
            for (found, sound) in [("low", "high"), ("high", "low")] {
                if self
                    .texts()
                    .contains(&format!("{net} is {found}, and on a sound board is {sound}"))
                {
                    return self.enter("Your answer", net).click(&format!("is stuck {found}"));
                }
            }
        }
        panic!("no net is wrong");
    }
}

#[test]
fn every_lesson_can_be_completed_and_no_wrong_answer_advances_it() {
    take_every_course(User::new());
}

#[test]
fn every_lesson_can_be_completed_on_a_small_phone() {
    take_every_course(User::touching(super::SMALL_PHONE));
}

#[test]
fn every_lesson_can_be_completed_on_a_phone_on_its_side() {
    take_every_course(User::touching(super::PHONE_ON_ITS_SIDE));
}

#[test]
fn every_lesson_can_be_completed_on_a_tablet() {
    take_every_course(User::touching(super::TABLET));
}

#[test]
fn every_lesson_can_be_completed_on_a_chromebook() {
    let mut user = User::at(super::CHROMEBOOK);
    user.app().model.settings.speed = crate::model::playback::Speed::INSTANT;
    take_every_course(user);
}

fn take_every_course(mut user: User) {
    assert!(
        COURSE.iter().map(|steps| steps.len()).eq(LESSONS.iter().map(|lesson| lesson.steps.len()))
    );
    for (lesson, steps) in (1..).zip(COURSE) {
        let start = [(1, "The table"), (9, "Make your own"), (13, "Digital logic")]
            .into_iter()
            .find(|it| it.0 == lesson);
        if let Some((_, course)) = start {
            user.click("Lessons").click(&format!("Course: {course}")).click("Start lesson");
        }
        let is_last = [8, 12, 16].contains(&lesson);
        for (step, &(wrong, right)) in (1..).zip(*steps) {
            let (title, place) = (format!("Lesson {lesson}: "), format!("Step {step} of"));
            let next = match (step == steps.len(), is_last) {
                (false, _) => "Next step",
                (true, false) => "Next lesson",
                (true, true) => "Finish",
            };
            user.sees(&title).sees(&place).sees_no("Not quite").perform(wrong).sees("Not quite");
            // A narrow strip has no button until the step is done.
            if user.texts().iter().any(|text| text == next) {
                assert!(user.find(next).accesskit_node().is_disabled(), "{title}{place}");
                user.click(next);
            }
            user.sees(&title).sees(&place).wait(1.0).fits_the_width();
            for again in ["Try again", "Set it up again"] {
                if user.can_see(again) {
                    user.click(again);
                }
            }
            user.perform(right).sees_no("Not quite").sees(&place).click(next);
        }
        if is_last {
            user.sees_no("Leave lesson").sees("steps done, 0 of them at the first try.");
            user.sees(match lesson {
                8 => "21 of 21 steps",
                12 => {
                    "nobody can beat: win, block, fork, side if X has opposite corners, block fork,"
                }
                _ => "Predicted the clock limit, 11 MHz, from a path of 175 ns",
            });
            user.click("Close");
        }
    }
}

#[test]
fn progress_is_kept_in_a_form_that_lasts() {
    let stored =
        r#"{"steps":{"bits/first":{"misses":2},"later/step":{"misses":0,"result":"kept"}}}"#;
    let disk = Disk::holding(&[("noughts.progress", stored)]);
    let mut user = disk.open();
    user.click("Lessons").sees("Lesson 1, step 1: done").sees("1 of 21 steps done");
    user.click("Start lesson: Discs").sees("Step 2 of").play(&[4]);
    assert_eq!(
        disk.text("noughts.progress"),
        stored.replace(r#""later"#, r#""bits/three":{"misses":0},"later"#)
    );
}

#[test]
fn a_teacher_can_enter_any_step_from_the_list_or_by_a_link() {
    let mut user = User::new();
    user.click("Lessons")
        .click("Course: Digital logic")
        .click("Lesson 15, step 2")
        .sees("fastest clock that works");
    let mut user = User::new();
    user.follow("#lesson=fault/name&seed=7")
        .sees("Step 2 of 2")
        .sees_no("held")
        .trace_fault()
        .sees("Yes: ");
    assert_eq!(user.link(), "lesson=fault/name&seed=7");
    user.click("Finish")
        .sees("1 of 14 steps done")
        .sees("Found hidden fault number 7")
        .sees_no("slowest path sets");
    User::new().follow("#lesson=flaut").sees("is not a lesson");
}

#[test]
fn a_prediction_cannot_be_peeked_at() {
    let mut user = User::new();
    user.press(&[Key::L])
        .click("Start lesson: Bits become")
        .enter("Your answer", "512")
        .press(&[Key::Enter]);
    user.sees("Step 2 of").play(&[4]).sees("The board waits").sees_no("8264");
}

#[test]
fn a_lesson_can_be_done_by_keyboard_alone() {
    let mut user = User::new();
    user.press(&[Key::L, Key::Num2]);
    for (typed, reaction) in [("twelve", "in digits"), ("512", "the sum of the weights")] {
        user.types(typed).press(&[Key::Enter]).sees(reaction);
    }
    user.press(&[Key::Enter]).sees("Step 2 of");
}

#[test]
fn a_detour_is_not_called_a_wrong_answer_and_can_be_undone() {
    let mut user = User::new();
    user.press(&[Key::L, Key::Num1, Key::Num7, Key::Enter]).sees("Step 2 of");
    for detour in [&[Key::N, Key::Num4][..], &[Key::F], &[Key::B], &[Key::Home, Key::Num4]] {
        user.press(detour)
            .sees("no longer the position")
            .sees_no("Not quite")
            .press(&[Key::Enter])
            .sees("Tile 7: X");
    }
    // A wrong move stays in view, and going back in time is another way to mend it.
    user.play(&[2])
        .sees("Not quite")
        .sees("Tile 2: X")
        .press(&[Key::ArrowUp])
        .play(&[4])
        .sees("three bits are high");
}

#[test]
fn leaving_a_lesson_restores_the_users_rom_edits_and_game() {
    let mut user = User::new();
    user.click("ROM: classic").click("complete").play(&[1]).click("Memory").click("Store tile 9");
    let before = user.session().now().clone();
    user.press(&[Key::L])
        .click("Start lesson: Spoil one byte")
        .sees("ROM: classic")
        .click("Store tile 3");
    user.click("Leave lesson")
        .sees("ROM: complete-edited *")
        .sees("Tile 1: X")
        .sees("1 byte edited");
    assert_eq!(*user.session().now(), before);
}

#[test]
fn the_rom_menu_in_a_lesson_leaves_the_users_game_alone() {
    let mut user = User::new();
    user.play(&[1]).press(&[Key::L, Key::Num1]).click("ROM: classic").click("beatable");
    user.sees("Lesson 1: ")
        .sees("no longer the position")
        .click("Set it up again")
        .sees("ROM: classic");
    user.click("Leave lesson").sees("Tile 1: X").sees("ROM: classic");
}

#[test]
fn a_file_ends_a_lesson_and_undo_goes_back_to_it() {
    let mut user = User::new();
    let file = concat!(env!("CARGO_MANIFEST_DIR"), "/../../roms/classic.bin");
    user.follow("#lesson=by-rules/improve").click("Add win").drop_file(file.as_ref());
    user.sees_no("Lesson 10").click("Undo that").sees("Lesson 10").sees("Rule 4: win");
}

#[test]
fn a_question_notices_that_its_byte_has_been_rewritten() {
    let mut user = User::new();
    user.press(&[Key::L, Key::Num3]).enter("Go to address", "8778").click("Store tile 3");
    user.sees("no longer the position").sees_no("Your answer");
    user.click("Undo").enter("Your answer", "9");
    user.sees("It holds 09.");
}

#[test]
fn the_first_three_lessons_are_in_the_simple_view_with_no_part_numbers() {
    for key in LESSONS[..3].iter().flat_map(|lesson| lesson.keys()) {
        let mut user = User::new();
        user.follow(&format!("#lesson={key}")).sees_no("Timeline");
        for text in user.painted() {
            assert!(!text.contains("74HC") && !text.contains("27C"), "{key} shows {text}");
        }
    }
}

#[test]
fn a_step_whose_scene_has_been_changed_offers_to_set_it_up_again() {
    let detours = [
        ("latches/held", Click("Run")),
        ("by-learning/teach", Click("Method: Michie")),
        ("by-learning/train", Click("Method: Michie")),
        ("by-rules/unbeaten", Click("Start again")),
        ("by-learning/rewards", Click("Make: By hand")),
        ("by-learning/rewards", Click("Train for 100 games")),
    ];
    for (key, detour) in detours {
        let mut user = User::new();
        let before = user.follow(&format!("#lesson={key}")).texts();
        user.perform(detour).sees("no longer the position").sees_no("{").click("Set it up again");
        // Escape dismisses any offer to undo that.
        assert_eq!(user.press(&[Key::Escape]).texts(), before, "{key}");
    }
}

#[test]
fn the_rule_that_is_marked_in_the_judges_game_is_the_one_to_blame() {
    User::new()
        .follow("#lesson=by-rules/blame")
        .click("Show that game")
        .sees("block fork, which is marked");
}

#[test]
fn a_reply_that_loses_does_not_pass_as_safe() {
    let mut user = User::new();
    user.follow("#lesson=by-hand/openings").play(&[1, 2, 9]).click("Go to the next").play(&[5]);
    user.click("Go to the next").play(&[1]).sees_no("Every first move now has");
}

#[test]
fn a_number_with_a_point_is_a_wrong_answer_and_not_an_unreadable_one() {
    User::new()
        .follow("#lesson=clock-limit/predict")
        .enter("Your answer", "11.4")
        .sees("Not quite");
}

#[test]
fn a_fault_is_traced_in_the_position_in_which_it_was_found() {
    fn hunt(user: &User) -> &crate::model::lessons::hunt::Hunt {
        user.0.state().model.course.as_ref().unwrap().hunt.as_ref().unwrap()
    }
    let mut user = User::new();
    // The second symptom, since the next step would start at the first by itself.
    user.follow("#lesson=fault&seed=7").find_symptom().click("Try another position");
    while !hunt(&user).shows_symptom() {
        user.click("Try another position");
    }
    let found = hunt(&user).position;
    assert_eq!(hunt(user.click("Next step").sees("Step 2 of 2")).position, found);
}
