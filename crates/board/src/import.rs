//! A first board file for a KiCad project, from guesses that it explains.

use std::cmp::Reverse;

use chip::{Control, Frequency, Pin, Role};
use itertools::Itertools;
use strings::printable;

use crate::{
    BoardError,
    component::{Component, Kind},
    description::{Description, Text},
    kicad,
    text::quoted,
    units::resistance,
    wiring::{timer, usual_rail},
};

const POWER: &[&str] = &["POWER", "PWR"];
const RESET: &[&str] = &["RESET", "NRESET", "RST", "NRST", "RESTART", "CLEAR", "CLR"];

/// A board file to start from.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Starter {
    /// The file's text.
    pub text: String,
    /// How many parts the KiCad file has.
    pub parts: usize,
    /// How many nets.
    pub nets: usize,
    /// The parts that have no model, as `U3 (74LS173)`, but for those that the file ignores.
    pub unknown: Vec<String>,
}

impl Starter {
    /// `path` is what the board file should call the KiCad file.
    pub fn new(path: &str, file: &[u8]) -> Result<Self, BoardError> {
        let board = Description { components: kicad::read(file, &[])?, ..Description::default() };
        let (parts, guesser) = (&board.components, Guesser::new(&board));
        let nets = parts.iter().flat_map(Component::nets).unique().count();

        let mut text = format!(
            "# A first board file for {}. Everything below the netlist is a guess: check each one.\n\
             format = 1\nnetlist = {}\n",
            printable(path),
            quoted(path)
        );
        text += &guesser.rails();
        let (clock, source) = guesser.clock();
        let unknown =
            parts.iter().filter(|&part| part.kind() == Kind::Unknown && Some(part) != source);
        let unknown: Vec<_> =
            unknown.map(|it| format!("{} ({})", it.reference, it.value)).collect();
        if !unknown.is_empty() {
            text += "\n# There is no model of these. Add any that the game does not depend on to `ignore`.\n";
            text.extend(unknown.iter().map(|part| format!("#   {part}\n")));
        }
        text += &clock;
        text += &guesser.game(clock.contains("\nclock = "));
        Ok(Self { text, parts: parts.len(), nets, unknown })
    }
}

struct Guesser<'a> {
    board: &'a Description,
    pins: Vec<IcPin<'a>>,
    /// The nets that most of the ICs have as VCC and as GND.
    power: [Option<&'a str>; 2],
}

/// A pin of an IC that we know.
struct IcPin<'a> {
    part: &'a Component,
    pin: &'a Pin,
    control: Option<Control>,
    net: &'a str,
}

impl<'a> Guesser<'a> {
    fn new(board: &'a Description) -> Self {
        let mut pins = Vec::new();
        for part in board.components.iter().filter(|part| oscillator_output(part).is_none()) {
            let (Kind::Ic(_), Some(identity)) = (part.kind(), &part.identity) else { continue };
            for pin in identity.part_type.pins() {
                let (net, control) =
                    (part.net(&pin.number().to_string()), identity.part_type.control(pin));
                pins.extend(net.map(|net| IcPin { part, pin, control, net }));
            }
        }
        let nets = |name| pins.iter().filter(move |it| it.pin.name() == name).map(|it| it.net);
        Self { board, power: ["VCC", "GND"].map(nets).map(commonest), pins }
    }

    fn of_kind(&self, kind: Kind) -> Vec<&'a Component> {
        self.board.components.iter().filter(|it| it.pins.len() > 1 && it.kind() == kind).collect()
    }

    fn is_power(&self, net: &str) -> bool {
        self.power.contains(&Some(net))
    }

    fn is_rail(&self, net: &str) -> bool {
        self.is_power(net) || usual_rail(net).is_some()
    }

    fn rails(&self) -> String {
        let key = |(key, net): (&str, Option<&str>)| {
            let net = net.filter(|net| usual_rail(net).is_none())?;
            Some(format!("{key} = [{}]\n", quoted(net)))
        };
        let keys: String = ["vcc", "gnd"].into_iter().zip(self.power).filter_map(key).collect();
        if keys.is_empty() { keys } else { format!("\n# The nets on the ICs' power pins.\n{keys}") }
    }

    /// The keys for the clock, and the part that it takes the place of.
    fn clock(&self) -> (String, Option<&'a Component>) {
        let is_free = |net: &&str| {
            let pins = || self.pins.iter().filter(|it| it.net == *net);
            let is_driven = pins().any(|it| matches!(it.pin.role(), Role::Output(_)));
            pins().next().is_some() && !is_driven && !self.is_rail(net)
        };
        let source = |part| Some((part, oscillator_output(part).filter(is_free)?));
        let sources: Vec<_> = self.board.components.iter().filter_map(source).collect();
        let switches = self.of_kind(Kind::Switch);
        let clocked = self.pins.iter().filter(|it| it.control == Some(Control::Clock));
        let clocked = clocked.map(|it| it.net).filter(is_free);
        let unswitched = clocked.filter(|net| !switches.iter().any(|it| it.touches(net)));
        let Some(net) = commonest(unswitched).or(sources.first().map(|source| source.1)) else {
            let text = "\n# No clock was found. If there is one, name its net.\n# clock = { net = \"CLK\", frequency = \"1kHz\" }\n";
            return (text.to_owned(), None);
        };
        let source = sources.iter().find(|source| source.1 == net).map(|source| source.0);
        let timed = timer::clock(self.board, Some(&Text { text: net.to_owned(), offset: 0 }));
        let net = quoted(net);
        if let Some((_, frequency)) = timed {
            let comment = format!("\n# Its 555's resistors and capacitor make this {frequency}.");
            return (format!("{comment}\nclock = {{ net = {net} }}\n"), source);
        }
        let marked = source.and_then(|part| part.value.parse::<Frequency>().ok());
        let mut text = "\n# The simulator drives the clock's net itself.".to_owned();
        if marked.is_none() {
            text += " The frequency is not from the design: put in the real one.";
        }
        if let Some(part) = source {
            text += &format!("\nignore = [{}] # {}", quoted(&part.reference), part.value);
        }
        let frequency = marked.map_or("1kHz".to_owned(), |it| it.to_string().replace(' ', ""));
        (format!("{text}\nclock = {{ net = {net}, frequency = \"{frequency}\" }}\n"), source)
    }

    fn game(&self, has_clock: bool) -> String {
        let (mut switches, mut leds) = (self.of_kind(Kind::Switch), self.of_kind(Kind::Led));
        let clears = |it: &&IcPin<'_>| it.control == Some(Control::Reset) && !self.is_power(it.net);
        let stops_timer = |it: &&IcPin<'_>| it.pin.name() == "/RESET" && !self.is_rail(it.net);
        let works = |switch: &Component, is_meant: &dyn Fn(&&IcPin<'_>) -> bool| {
            self.pins.iter().filter(is_meant).any(|pin| switch.touches(pin.net))
        };
        // A switch between two rails turns the power on, or is a mistake.
        switches.retain(|switch| !switch.nets().all(|net| self.is_rail(net)));
        take(&mut switches, marked(POWER));
        let spin = take(&mut switches, |switch| works(switch, &stops_timer));
        switches.splice(..0, self.of_kind(Kind::Hall));
        let reset = take(&mut switches, marked(RESET));
        let first = take(&mut switches, marked(&["FIRST", "START", "STARTS"]));
        let reset = reset.or_else(|| take(&mut switches, |switch| works(switch, &clears)));
        let first = first
            .or_else(|| take(&mut switches, marked(&["SPDT", "DPDT", "SLIDE", "TOGGLE"])))
            .or_else(|| matches!(switches.len(), 10 | 19).then(|| switches.pop()).flatten());
        let win = take(&mut leds, marked(&["WIN", "WINS", "WINNER", "WON"]));
        let draw = take(&mut leds, marked(&["DRAW", "DRAWN", "TIE", "TIED"]));
        take(&mut leds, marked(POWER));

        let order = match switches.iter().chain(&leds).all(|it| it.place.is_some()) {
            true => "where the parts sit on the PCB",
            false => "the order of the references, as a netlist has no places",
        };
        let mut text = format!(
            "\n# Tiles are 1 to 9, row by row from the top left. Each list goes by {order}.\n[game]\n"
        );
        text += &self.sensors(&switches);
        text += &self.lamps(&leds, &switches);
        let [reset, first] = [reset, first].map(|switch| switch.map(|it| self.contacts(it)));
        // Any other 555 that a switch stops is some other circuit's.
        let spin = spin.filter(|_| switches.len() == 18 && first.is_some() && !has_clock);
        let [spin, win, draw] = [spin, win, draw].map(|part| part.map(|it| it.reference.clone()));
        for (key, terminal, meaning) in [
            ("reset", reset, "Active once before each game."),
            ("first", first, "Active when the machine starts. Check which way round."),
            ("spin", spin, "Held down to spin the wheel."),
            ("win", win, "Lit when the machine has won."),
            ("draw", draw, "Lit when the game is drawn."),
        ] {
            match terminal {
                Some(terminal) => text += &format!("{key} = {} # {meaning}\n", quoted(&terminal)),
                None if key == "spin" => {}
                None => text += &format!("# {key} = \"\" # {meaning}\n"),
            }
        }
        text
    }

    fn sensors(&self, switches: &[&Component]) -> String {
        match switches.len() {
            9 => self.tiles("buttons", switches),
            18 => format!(
                "# The first nine switches are taken to sense X. Exchange these if they sense O.\n{}{}",
                self.tiles("x", &switches[..9]),
                self.tiles("o", &switches[9..])
            ),
            count => format!(
                "# The tiles need 9 switches or 18, and {count} are left. Give buttons, or x and o.\n\
                 # buttons = [\"SW1..9\"]\n# x = [\"SX1..9=1\"]\n# o = [\"SO1..9=1\"]\n"
            ),
        }
    }

    fn lamps(&self, leds: &[&Component], switches: &[&Component]) -> String {
        let both =
            |human, machine| self.tiles("lamps", machine) + &self.tiles("human_lamps", human);
        let (human, machine): (Vec<_>, Vec<_>) =
            leds.iter().partition(|led| leds.len() == 18 && self.follows_switch(led, switches));
        match leds.len() {
            9 => self.tiles("lamps", leds),
            18 if human.len() == 9 => both(&human, &machine),
            18 => format!(
                "# The first nine LEDs are taken for the human's. Exchange these if they are the machine's.\n{}",
                both(&leds[..9], &leds[9..])
            ),
            count => format!(
                "# The lamps need 9 LEDs or 18, and {count} are left. Name the machine's.\n# lamps = [\"D1..9\"]\n"
            ),
        }
    }

    /// A key with nine parts, in rows from the top left if their places are known.
    fn tiles(&self, key: &str, parts: &[&Component]) -> String {
        let mut parts = parts.to_vec();
        parts.sort_by_key(|part| part.place.map(|(_, y)| y));
        parts.chunks_mut(3).for_each(|row| row.sort_by_key(|part| part.place.map(|(x, _)| x)));
        let terminal = |part: &&Component| match part.kind() {
            Kind::Switch => quoted(&self.contacts(part)),
            _ => quoted(&part.reference),
        };
        format!("{key} = [{}]\n", parts.iter().map(terminal).join(", "))
    }

    /// A switch as a terminal: with its pins, unless 1 and 2 are the ones that are wired.
    fn contacts(&self, switch: &Component) -> String {
        let is_wired = |(_, net): &&(String, String)| {
            self.board.components.iter().any(|other| other != switch && other.touches(net))
        };
        let mut wired: Vec<_> = switch.pins.iter().filter(is_wired).collect();
        // A button with four legs has them in pairs.
        wired.dedup_by_key(|pin| &pin.1);
        match wired[..] {
            [(a, _), (b, _), ..] if a != "1" || b != "2" => format!("{}:{a}-{b}", switch.reference),
            _ => switch.reference.clone(),
        }
    }

    /// Whether an LED shows a flip-flop, a latch or a gate that a switch feeds, or the switch itself.
    fn follows_switch(&self, led: &Component, switches: &[&Component]) -> bool {
        let is_signal = |net: &&str| !self.is_power(net);
        let series = self.of_kind(Kind::Resistor).into_iter().filter(|it| {
            resistance(&it.value).is_some_and(|ohms| ohms < 5000)
                && it.nets().filter(is_signal).any(|net| led.touches(net))
        });
        let nets: Vec<_> =
            series.chain([led]).flat_map(Component::nets).filter(is_signal).collect();
        let drives =
            |it: &&IcPin<'_>| matches!(it.pin.role(), Role::Output(_)) && nets.contains(&it.net);
        let inputs = self.pins.iter().filter(drives).flat_map(|output| {
            self.pins.iter().filter(move |it| {
                matches!(it.pin.role(), Role::Input(_))
                    && std::ptr::eq(it.part, output.part)
                    && it.pin.port().1 == output.pin.port().1
            })
        });
        let mut feeds = inputs.map(|it| it.net).chain(nets.iter().copied()).filter(is_signal);
        feeds.any(|net| switches.iter().any(|switch| switch.touches(net)))
    }
}

/// Tests whether a part's value has one of these as a whole word, so that FIRST is not taken for RST.
fn marked(marks: &[&str]) -> impl Fn(&Component) -> bool {
    |part| {
        let letters: Vec<char> = part.value.chars().collect();
        // A capital after a small letter starts a word, as in `ResetButton`.
        let words = letters.chunk_by(|before, next| {
            before.is_alphabetic()
                && next.is_alphabetic()
                && !(before.is_lowercase() && next.is_uppercase())
        });
        words.map(|word| String::from_iter(word).to_uppercase()).any(|word| marks.contains(&&*word))
    }
}

/// Removes and returns the only part that passes a test.
fn take<'a>(
    parts: &mut Vec<&'a Component>,
    test: impl Fn(&Component) -> bool,
) -> Option<&'a Component> {
    let only = parts.iter().positions(|part| test(part)).exactly_one().ok()?;
    Some(parts.remove(only))
}

fn commonest<'a>(nets: impl Iterator<Item = &'a str>) -> Option<&'a str> {
    nets.counts().into_iter().min_by_key(|&(net, count)| (Reverse(count), net)).map(|(net, _)| net)
}

/// The net on the output of a 555, or of an oscillator in a package of 4, 6, 8 or 14 pins.
fn oscillator_output(part: &Component) -> Option<&str> {
    if part.value.contains("555") {
        // One that its reset stops is a wheel, and not the clock.
        return part.net("3").filter(|_| part.net("4").is_none() || part.net("4") == part.net("8"));
    }
    let value = part.value.to_uppercase();
    let is_can = part.reference.starts_with(['X', 'Y'])
        || ["OSC", "HZ", "CXO"].iter().any(|mark| value.contains(mark));
    let output = [("14", "8"), ("8", "5"), ("6", "4"), ("4", "3")]
        .into_iter()
        .find(|pins| part.net(pins.0).is_some());
    part.net(output.filter(|_| is_can && part.kind() != Kind::Inert)?.1)
}
