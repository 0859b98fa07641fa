use egui::{Key, Modifiers, vec2};

use super::User;

#[test]
fn every_view_follows_a_step_back_by_move_cycle_or_net_change() {
    let mut user = User::new();
    user.play(&[7, 4])
        .debug("Waveform")
        .click("Back one move")
        .sees("in the past")
        .sees("Tile 1: empty");
    user.sees("Address 8256")
        .sees("Expand sensors: 8264")
        .click("Back one cycle")
        .sees("Tile 4: empty");
    user.press(&[Key::Home]).press(&[Key::ArrowRight; 7]).sees("LATCH: ");
    user.press_with(Modifiers::SHIFT, Key::ArrowLeft).click("Back one net change");
    user.sees("At 5.07 µs, the address bus changes to 64.")
        .click("Back one net change")
        .sees("Address 0:");
    user.press(&[Key::End]).sees("Address 8264").sees_no("in the past");
}

#[test]
fn scrubbing_back_and_playing_another_tile_starts_a_new_future() {
    let mut user = User::new();
    let timeline = user.play(&[7, 4]).find("Timeline").rect();
    user.click_at(timeline.center()).sees("in the past").sees("Tile 4: empty");
    user.play(&[1]).sees("Lookup 2: X1 → 8257 → 04 → O4").sees_no("8264").sees_no("in the past");
}

#[test]
fn a_tile_played_while_the_past_machine_thinks_replaces_the_move_that_it_was_answering() {
    let mut user = User::new();
    user.play(&[7, 4])
        .click("Back one move")
        .sees("Tile 4: X")
        .play(&[3])
        .sees("Lookup 2: X3")
        .sees_no("Tile 4: X");
}

#[test]
fn the_waveform_expands_zooms_and_moves_the_cursor() {
    let mut user = User::new();
    user.play(&[7])
        .debug("Waveform")
        .sees("CLK: low")
        .sees("/CE: low")
        .sees("/OE: low")
        .sees("Expand lamps: tile 5");
    user.click("Expand sequencer: SHOW")
        .sees("PB: low")
        .click("Collapse sequencer")
        .sees_no("PB: low");
    let plot = user.find("Waveform plot").rect();
    user.click_at(plot.left_center() + vec2(plot.width() * 0.05, 0.0))
        .sees("Expand EPROM: floating")
        .sees("Expand address: unknown");
    user.click("EPROM access")
        .sees("360 ns in view")
        .click("Zoom in")
        .sees("180 ns in view")
        .click("EPROM access");
    // The read ends two thirds of the way across, after 55 ns of unknown data.
    user.click_at(plot.left_center() + vec2(plot.width() * 0.6, 0.0))
        .sees("Expand EPROM: unknown")
        .sees("6.035 µs");
    user.click_at(plot.left_center() + vec2(plot.width() * 0.7, 0.0))
        .sees("Expand EPROM: 05")
        .sees("6.09 µs");
    user.click("Whole game").sees("8.16 µs in view").click("Expand address").sees("A6: high");
}

#[test]
fn the_waveform_saves_as_vcd() {
    let folder = tempfile::TempDir::new().unwrap();
    let path = folder.path().join("game.vcd");
    User::new()
        .play(&[7, 4])
        .debug("Waveform")
        .click("Save VCD…")
        .enter("Path", path.to_str().unwrap())
        .sees("Saved");
    let vcd = std::fs::read_to_string(path).unwrap();
    assert!(vcd.contains("address [17:0]") && vcd.contains(&format!("b{:018b} ", 8264)), "{vcd}");
}

#[test]
fn a_pin_lights_its_net_which_can_be_held_and_let_go() {
    let mut user = User::new();
    user.play(&[7])
        .debug("Chips")
        .point_at("U11 pin 6 (A6): net A6 is high")
        .sees("A6 is high: from U5 pin 16 to U11 pin 6");
    user.click("U11 pin 6 (")
        .click("Hold low")
        .sees("U5 pin 16 (Q6): net A6 is low")
        .sees("Verdict: faulty");
    user.click("U11 pin 15 (")
        .click("Hold high")
        .click("Lookups")
        .sees("2 faults")
        .click("New game");
    user.click("2 faults")
        .click("Clear fault: D2 held high")
        .play(&[7])
        .sees("Lookup 1: X7 → 0 → 05 → O5");
    user.click("Charts")
        .click("1 fault")
        .click("Clear fault: ")
        .click("Machine")
        .sees("Verdict: perfect")
        .sees_no("held");
}

#[test]
fn memory_follows_the_bus_and_jumps() {
    let mut user = User::new();
    user.click("Memory")
        .play(&[7, 4])
        .sees("Memory: address 8264 holds 01")
        .sees("Address 8264 as a board: X4 X7 O5");
    user.enter("Go to address", "0x21")
        .sees("address 33 holds FF")
        .click("Next programmed byte")
        .sees("address 64 holds 05");
    user.click("Previous programmed byte")
        .sees("address 32 holds 05")
        .enter("Go to address", "262143");
    user.sees("Impossible: a tile is claimed twice.")
        .enter("Go to address", "262144")
        .sees("\"262144\" is not an address");
}

#[test]
fn an_edit_changes_the_verdict_and_the_move_until_it_is_undone() {
    let mut user = User::new();
    user.click("Memory")
        .enter("Go to address", "8264")
        .enter("New byte", "zz")
        .sees("\"zz\" is not a byte");
    user.click("Store tile 3")
        .sees("Verdict: faulty")
        .sees("This byte loses.")
        .play(&[7, 4])
        .sees("Tile 3: O");
    user.click("Undo")
        .sees("Verdict: perfect")
        .sees_no("edited")
        .click("Redo")
        .sees("Verdict: faulty");
}

#[test]
fn breakpoints_stop_on_an_address_and_on_a_read() {
    let mut user = User::new();
    user.debug("Breakpoints").enter("Breakpoint address", "8256").play(&[7, 4]);
    user.sees("Breakpoint on address 8256. At 9.07 µs")
        .click("the EPROM drives a valid byte")
        .click("Run");
    user.sees("Breakpoint on an EPROM read. At 14.09 µs").sees("Byte 01").sees("Lamp none");
    user.click("Remove the breakpoint on 8256")
        .sees("Breakpoints (1)")
        .click("Run")
        .sees("Tile 1: O");
}

#[test]
fn a_clock_past_the_limit_fails_with_its_reason_until_the_eprom_is_faster() {
    let mut user = User::new();
    user.play(&[7, 4])
        .debug("Experiments")
        .enter("Clock frequency", "11MHz")
        .sees("keeps up to 11.42 MHz")
        .sees("Tile 1: O");
    user.enter("Clock frequency", "quick").sees("\"quick\" is not a whole frequency");
    user.enter("Clock frequency", "12MHz")
        .sees("Stalled")
        .sees("broke its 20 ns setup time by 8.3 ns")
        .sees("Verdict: faulty");
    user.click("Speed grade: 90 ns")
        .sees("Tile 1: O")
        .sees("Verdict: perfect")
        .click("Speed grade: 120 ns");
    user.debug("Waveform").sees("Violation marker. At 618.3 ns");
    user.debug("Breakpoints")
        .click("a timing rule is broken")
        .click("New game")
        .play(&[7])
        .sees("Breakpoint on a timing violation.");
}

#[test]
fn the_machines_disc_can_be_placed_by_hand() {
    let mut user = User::new();
    user.place_by_hand().play(&[7]).sees("Tile 5: empty, lamp lit");
    user.play(&[1])
        .sees("The machine has lit tile 5, so its O goes there.")
        .play(&[5])
        .sees("Tile 5: O")
        .sees("Your turn");
}

#[test]
fn any_pattern_shows_its_address_and_byte() {
    let mut user = User::new();
    user.debug("Experiments")
        .click("Set up any pattern")
        .play(&[7, 5, 5])
        .sees("8256, which holds 01")
        .sees("Byte FF");
    user.click("First: Machine")
        .sees("Byte 01")
        .click("A4 is low")
        .sees("Tile 5: X and O")
        .sees("Address 8272");
    user.click("Back to a game").sees("Tile 5: O").sees("Your turn");
}

#[test]
fn a_free_running_clock_goes_on_while_the_machine_waits() {
    let mut user = User::new();
    user.debug("Experiments").find("Keep the clock running").click();
    user.0.run_steps(5);
    assert!(user.session().now().circuit().cycle() >= 1000);
}

#[test]
fn an_edit_on_the_clockless_board_is_made_at_the_address_on_the_bench() {
    let mut user = User::new();
    user.press(&[Key::B])
        .play(&[7, 4])
        .click("Memory")
        .sees("Address 8264:")
        .enter("New byte", "03");
    assert_eq!(user.session().socket().image, super::damaged(&[(8264, 3)]));
    user.undo().sees("Memory: address 8264 holds 01");
}

#[test]
fn a_breakpoint_stays_when_a_link_is_followed() {
    let mut user = User::new();
    user.debug("Breakpoints").enter("Breakpoint address", "99");
    user.follow("#moves=7").sees("Remove the breakpoint on 99");
}
