use egui::{Key, Modifiers};
use egui_kittest::kittest::NodeT;
use proptest::{prelude::*, sample::Index, test_runner::RngSeed};

use super::{LARGE, SMALL, User};

const KEYS: &[&str] = &[
    "1", "2", "3", "4", "5", "6", "7", "8", "9", "Space", "Left", "Right", "Up", "Down", "Home",
    "End", "N", "F", "B", "T", "T", "T", "M", "M", "C", "R", "U", "L", "H", "Tab", "Enter",
    "Escape",
];

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), cases: 3, max_shrink_iters: 0, ..Default::default() })]

    /// The harness also fails on a missing glyph, and on a control with no name.
    #[test]
    fn any_keys_and_clicks_leave_the_eprom_holding_the_image_in_the_socket(
        size in prop::sample::select(vec![LARGE, SMALL, SMALL / 1.5]),
        deeds in prop::collection::vec(any::<(bool, bool, Index)>(), 120),
    ) {
        let mut user = User::at(size);
        for (is_key, shift, index) in deeds {
            if is_key {
                let key = Key::from_name(KEYS[index.index(KEYS.len())]).unwrap();
                user.0.key_press_modifiers(if shift && key.name().len() > 1 { Modifiers::SHIFT } else { Modifiers::NONE }, key);
            } else {
                let controls = user.names().map(|(_, node)| node).filter(|node| node.accesskit_node().role() != egui::Role::Label);
                index.get(&controls.collect::<Vec<_>>()).click();
            }
            user.0.run_steps(2);
            // Nothing may be written to disk, so a request for a path is dropped.
            user.app().host = Default::default();
            let session = user.session();
            prop_assert_eq!(session.record().latest().image(), session.socket().image());
        }
    }
}
