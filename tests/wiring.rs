//! Keeps the tables in docs/wiring.md equal to the netlists.

use std::{env, fs};

use chip::{Board, Bus, Design, Net, Netlist, PartType, Role, Wire};

const PAGE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/docs/wiring.md");
const MARK: &str = "<!-- The rest of this page is written by tests/wiring.rs. -->\n";

#[test]
fn the_wiring_page_matches_the_netlists() {
    let page = fs::read_to_string(PAGE).unwrap().replace("\r\n", "\n");
    let (prose, tables) = page.split_once(MARK).expect("the page has lost its mark");
    let expected: String = Board::ALL.iter().map(|&board| section(board)).collect();
    if env::var_os("UPDATE_DOCS").is_some() {
        return fs::write(PAGE, format!("{prose}{MARK}{expected}")).unwrap();
    }
    assert!(
        tables == expected,
        "docs/wiring.md differs from the netlists. To rewrite it: \
         UPDATE_DOCS=1 cargo test --test wiring"
    );
}

fn section(board: Board) -> String {
    let mut design = Design::default();
    design.board = board;
    let netlist = design.netlist();
    [
        format!("\n## The {board} board\n"),
        table("Parts", ["Count", "Part", "Use"], parts(netlist)),
        table("Power and unused pins", ["IC", "To +5 V", "To 0 V", "Left open"], power(netlist)),
        table("Signals", ["Net", "From", "To"], netlist.nets().map(|net| signal(netlist, net))),
    ]
    .concat()
}

fn table<const N: usize>(
    title: &str,
    heads: [&str; N],
    rows: impl IntoIterator<Item = [String; N]>,
) -> String {
    let rows: String = rows.into_iter().map(|row| format!("| {} |\n", row.join(" | "))).collect();
    format!("\n### {title}\n\n| {} |\n|{}\n{rows}", heads.join(" | "), "---|".repeat(N))
}

fn parts(netlist: &Netlist) -> Vec<[String; 3]> {
    let mut types: Vec<PartType> = Vec::new();
    for part in netlist.parts() {
        if !types.contains(&part.part_type()) {
            types.push(part.part_type());
        }
    }
    let ics = types.into_iter().map(|kind| {
        let parts: Vec<_> = netlist.parts().iter().filter(|it| it.part_type() == kind).collect();
        let uses = parts.chunk_by(|a, b| a.job() == b.job()).map(|same| {
            let references: Vec<_> = same.iter().map(|part| part.reference()).collect();
            format!("{}: {}", references.join(", "), same[0].job())
        });
        let name = format!("{kind}, DIP-{}", kind.pins().len());
        [parts.len().to_string(), name, uses.collect::<Vec<_>>().join("; ")]
    });
    let (sensors, lamps) = (netlist.bus(Bus::Sensors).len(), netlist.bus(Bus::Lamps).len());
    let pull_ups = netlist.nets().filter(|&net| netlist.is_pulled_up(net)).count();
    let has = |name| usize::from(netlist.find(name).is_ok());
    let others = [
        (netlist.parts().len() + has("CLK"), "100 nF ceramic capacitor", "decoupling"),
        (1, "10 µF capacitor", "across the supply"),
        (pull_ups, "10 kΩ resistor", "data bus pull-ups"),
        (lamps, "low-current LED", "lamps"),
        (lamps, "1 kΩ resistor", "in series with each lamp"),
        (sensors, "SPST switch", "sensors"),
        (sensors, "10 kΩ resistor", "sensor pull-downs"),
        (has("FIRST"), "SPDT switch", "FIRST"),
        (has("CLK"), "1 MHz oscillator module, 5 V CMOS", "clock"),
        (has("/RESET"), "push button, 10 kΩ resistor and 100 nF capacitor", "reset"),
    ];
    let others = others.into_iter().filter(|row| row.0 > 0);
    ics.chain(others.map(|row| [row.0.to_string(), row.1.into(), row.2.into()])).collect()
}

fn power(netlist: &Netlist) -> impl Iterator<Item = [String; 4]> {
    netlist.parts().iter().map(|part| {
        let [supply, ground, open] = [Wire::Supply, Wire::Ground, Wire::Open].map(|wire| {
            let pins = part.pins().filter(|pin| pin.1 == wire);
            pins.map(|pin| pin.0.number().to_string()).collect::<Vec<_>>().join(", ")
        });
        [format!("{} {}", part.reference(), part.part_type()), supply, ground, open]
    })
}

fn signal(netlist: &Netlist, net: Net) -> [String; 3] {
    let (name, mut from, mut to) = (netlist.name(net), Vec::new(), Vec::new());
    for part in netlist.parts() {
        for (pin, _) in part.pins().filter(|pin| pin.1 == Wire::Net(net)) {
            let end = if matches!(pin.role(), Role::Output(_)) { &mut from } else { &mut to };
            end.push(format!("{}.{} ({})", part.reference(), pin.number(), pin.name()));
        }
    }
    let place = |bus| netlist.bus(bus).iter().position(|&member| member == net);
    if netlist.is_input(net) {
        from.push(match (name, place(Bus::Sensors)) {
            (_, Some(line)) => format!("{} sensor, tile {}", ["X", "O"][line / 9], line % 9 + 1),
            ("CLK", _) => "oscillator".into(),
            ("/RESET", _) => "reset button".into(),
            _ => format!("{name} switch"),
        });
    }
    to.extend(netlist.is_pulled_up(net).then(|| "pull-up".into()));
    to.extend(place(Bus::Lamps).map(|line| format!("lamp {}", line + 1)));
    [name.to_owned(), from.join(", "), to.join(", ")]
}
