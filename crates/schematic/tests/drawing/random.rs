//! Boards that nobody would build: any parts, joined anyhow.

use proptest::{prelude::*, sample::select, test_runner::RngSeed};
use schematic::Project;

use super::{draw, read};

/// Each part's prefix, its value, and how many pins it has.
const PARTS: [(&str, &str, usize); 20] = [
    ("U", "74HC74", 14),
    ("U", "74HC109", 16),
    ("U", "74HC86", 14),
    ("U", "74HC14", 14),
    ("U", "74HC00", 14),
    ("U", "74HC138", 16),
    ("U", "74HC574", 20),
    ("U", "NE555", 8),
    ("R", "10k", 2),
    ("R", "470", 2),
    ("R", "a very long value indeed", 2),
    ("C", "100nF", 2),
    ("C", "47uF", 2),
    ("LED", "red", 2),
    ("LED", "WWWWWWWWWW", 2),
    ("SW", "push button", 2),
    ("SW", "DPDT", 6),
    ("F", "fuse", 2),
    ("J", "header", 5),
    ("Q", "BC547", 3),
];

fn net() -> impl Strategy<Value = Option<String>> {
    prop_oneof![
        4 => select(&["VCC", "GND"]).prop_map(|it| Some(it.to_owned())),
        5 => (0..12).prop_map(|it| Some(format!("D{it}"))),
        2 => (0..6).prop_map(|it| Some(format!("/S{it}"))),
        3 => (0..20).prop_map(|it| Some(format!("Net-(N{it})"))),
        2 => select(&["CLK", "/clk", "A_VERY_LONG_NAME_FOR_A_NET", "~{WR}", "é<&>"]).prop_map(|it| Some(it.to_owned())),
        2 => Just(None),
    ]
}

fn board() -> impl Strategy<Value = String> {
    let part = (select(&PARTS), prop::collection::vec(net(), 20));
    prop::collection::vec(part, 1..16).prop_map(|parts| {
        let mut text = "format = 1\n".to_owned();
        for (index, ((prefix, value, count), nets)) in parts.into_iter().enumerate() {
            text += &format!("[parts.{prefix}{}]\nvalue = \"{value}\"\n", index * 7 + 1);
            for (pin, net) in (1..=count).zip(nets) {
                let power = match pin {
                    _ if !value.starts_with("74") => None,
                    _ if pin == count => Some("VCC".to_owned()),
                    _ => (pin == count / 2).then(|| "GND".to_owned()),
                };
                text.extend(power.or(net).map(|net| format!("pins.{pin} = \"{net}\"\n")));
            }
        }
        text
    })
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

    #[test]
    fn any_board_is_drawn_tidily_and_reads_back(text in board()) {
        let board = read(&text);
        let sheet = draw(&board.listing(false));
        prop_assert_eq!(&sheet.warning, &None);
        let project = Project::of(&board, &sheet);
        prop_assert!(project.is_ok(), "{project:?}");
    }
}
