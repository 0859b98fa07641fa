//! Telling a part from its value, whatever its maker's prefix, family or package suffix.

use super::{
    Family, PartType, SpeedGrade,
    library::{ADAPTER, LIBRARY},
    times::Times,
};
use crate::{Time, cells::memory};

/// What a value such as `SN74LS161AN` or `AT28C256-15PI` names.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Identity {
    /// The model that simulates it.
    pub part_type: PartType,
    /// For a 74-series part, the letters of its family, such as `HC` or `LS`. The original TTL has none.
    letters: Option<String>,
    /// A memory's access time, if the value gives one.
    speed: Option<Time>,
}

impl From<&PartType> for Identity {
    fn from(part_type: &PartType) -> Self {
        Self { part_type: part_type.clone(), letters: None, speed: None }
    }
}

impl Identity {
    /// The built-in part that a value names. `None` means that there is no model of it.
    pub fn of(value: &str) -> Option<Self> {
        let (listed, letters, suffix) = find(&LIBRARY, |it| it.names.clone(), value)?;
        (listed.names != [ADAPTER]).then(|| Self::new(listed.part_type(), letters, &suffix))
    }

    /// The one of these parts that a value names.
    pub fn among(parts: &[PartType], value: &str) -> Option<Self> {
        let (part_type, letters, suffix) =
            find(parts, |it| it.0.names.iter().map(String::as_str).collect(), value)?;
        Some(Self::new(part_type, letters, &suffix))
    }

    fn new(part_type: &PartType, letters: String, suffix: &str) -> Self {
        let speed = marked_speed(suffix, letters.is_empty()).filter(|_| part_type.is_memory());
        Self {
            speed,
            letters: part_type.name().starts_with("74").then_some(letters),
            ..part_type.into()
        }
    }

    /// If a value looks like a memory's, the one that we know that is nearest to it in size and then in kind.
    pub fn nearest_memory(value: &str) -> Option<&'static PartType> {
        let Marking { series, letters, number, .. } = Marking::of(value);
        let number = split(&number, char::is_ascii_digit).0;
        (series == "27" || ["28", "29", "39", "49"].contains(&&*series) && !letters.is_empty())
            .then_some(())?;
        // The number is in kilobits, or else its first figure is in megabits.
        let kilobits = match number.parse::<u32>() {
            Ok(kilobits @ (16..=512 | 1024)) if !number.starts_with('0') => kilobits,
            _ => 1024 * number.trim_start_matches('0').chars().next()?.to_digit(10)?,
        };
        let lines = |part: &PartType| part.inputs().len() as u32 - 2;
        PartType::memories().min_by_key(|part| {
            (lines(part).abs_diff(kilobits.ilog2() + 7), Marking::of(part.name()).series != series)
        })
    }

    /// The timing of a memory: at the speed in its value, or else the slowest that is listed.
    pub(crate) fn timing(&self) -> Option<memory::Timing> {
        let grades = &self.part_type.0.grades;
        Some(memory::grade(grades, self.speed.or(grades.last().map(|it| it.access))?))
    }

    /// Whether it is a memory.
    pub fn is_memory(&self) -> bool {
        self.part_type.is_memory()
    }

    fn has_grade_to_choose(&self) -> bool {
        self.part_type.name() == "W27C020" && self.part_type.0.is_built_in
    }

    /// Its speed grade, if it is a W27C020 of a grade that can be chosen.
    pub fn speed_grade(&self) -> Option<SpeedGrade> {
        let access = self.timing().filter(|_| self.has_grade_to_choose())?.access;
        SpeedGrade::ALL.iter().copied().find(|grade| grade.access_time() == access)
    }

    /// The family whose voltages and currents it has, or the nearest. A timer has none.
    pub fn family(&self) -> Option<&'static Family> {
        let listed = Family::ALL.into_iter().find(|it| Some(it.name) == self.part_type.0.family)?;
        let nearest = self.letters.as_deref().map(Family::nearest);
        Some(nearest.filter(|it| Some(it.name) != listed.name.split(' ').next()).unwrap_or(listed))
    }

    /// Whether it is bipolar TTL, whose inputs read high when nothing drives them.
    pub fn is_ttl(&self) -> bool {
        self.family().is_some_and(|it| it.name.starts_with(Family::LS.name))
    }

    /// The family that its entry's own times are for.
    fn listed_family(&self) -> &'static str {
        self.part_type.0.family.and_then(|it| it.split(' ').next()).unwrap_or_default()
    }

    /// Its own family's times, if we have those.
    fn own_times(&self) -> Option<&Times> {
        let [listed, hct, ls] = self.part_type.0.times.each_ref().map(Option::as_ref);
        match self.letters.as_deref() {
            Some(letters) if self.listed_family().strip_prefix("74") == Some(letters) => listed,
            Some("HCT") => hct,
            Some("LS") => ls,
            Some(_) => None,
            None => listed,
        }
    }

    pub(super) fn times(&self) -> Option<&Times> {
        self.own_times().or(self.part_type.0.times[0].as_ref())
    }

    /// Its entry's name, with the letters of the family whose times it has.
    pub(super) fn full_name(&self) -> String {
        match self.letters.as_ref().filter(|_| self.own_times().is_some()) {
            Some(letters) => format!("74{letters}{}", Marking::of(self.part_type.name()).number),
            None => self.part_type.name().to_owned(),
        }
    }

    /// Which figures of another family stand in for the part's own, if any do.
    pub fn borrowed_figures(&self) -> Option<String> {
        let (letters, family) = (self.letters.as_deref()?, self.family()?.name);
        let delays = format!("the delays of {}", self.listed_family());
        match self.own_times() {
            Some(_) => None,
            None if family == format!("74{letters}") => Some(delays),
            None => Some(format!("{delays}, and the voltages and currents of {family},")),
        }
    }

    /// Which figures of a like part stand in for its own, if any do.
    pub fn stand_in(&self) -> Option<String> {
        let sheet = &self.part_type.0;
        let chosen = match self.timing() {
            Some(grade) if self.speed.is_none() && !self.has_grade_to_choose() => {
                Some(format!("the slowest grade that we know, {}, stands in", grade.access))
            }
            Some(grade) if !sheet.grades.contains(&grade) => Some(format!(
                "we have no figures for {}, so {} to enable and {} to float stand in",
                grade.access, grade.enable, grade.float
            )),
            _ => None,
        };
        sheet.stand_in.clone().into_iter().chain(chosen).reduce(|a, b| format!("{a}, and {b}"))
    }
}

/// A value in its pieces: `SN`, `74`, `LS` and `161AN`.
struct Marking {
    maker: String,
    series: String,
    letters: String,
    /// With whatever follows it.
    number: String,
}

impl Marking {
    fn of(value: &str) -> Self {
        let value = value.trim().to_ascii_uppercase();
        let (maker, rest) = split(&value, |c| !c.is_ascii_digit());
        let (series, rest) = rest.split_at(split(rest, char::is_ascii_digit).0.len().min(2));
        let (letters, number) = split(rest, char::is_ascii_alphabetic);
        let [maker, series, letters, number] = [maker, series, letters, number].map(str::to_owned);
        Self { maker, series, letters, number }
    }

    /// What follows the name in this value, if it is one for that name. A name with no maker is anyone's.
    fn after(&self, name: &Self, in_any_family: bool) -> Option<&str> {
        let is_akin = match (&*self.series, &*name.series) {
            _ if !in_any_family => false,
            ("74" | "54", "74") | ("27", "27") => true,
            ("28", "28") => !self.letters.ends_with('F'),
            _ => false,
        };
        let is_same = is_akin || (&self.series, &self.letters) == (&name.series, &name.letters);
        let suffix =
            self.number.strip_prefix(&name.number).filter(|it| !it.starts_with(char::is_numeric));
        suffix.filter(|_| is_same && (name.maker.is_empty() || name.maker == self.maker))
    }
}

/// The first item with a name that a value fits exactly or, failing that, in another family. It
/// comes with the letters of the value's family, and what follows the name.
pub(super) fn find<'a, T>(
    items: &'a [T],
    names: impl Fn(&'a T) -> Vec<&'a str>,
    value: &str,
) -> Option<(&'a T, String, String)> {
    let value = Marking::of(value);
    // This is a quick way to pass over most.
    let digits = split(&value.number, char::is_ascii_digit).0;
    let series = if value.series == "54" { "" } else { &value.series };
    let likely = || {
        items
            .iter()
            .flat_map(|item| names(item).into_iter().map(move |name| (item, name)))
            .filter(|(_, name)| name.contains(digits) && name.contains(series))
    };
    [false, true].into_iter().find_map(|in_any_family| {
        likely().find_map(|(item, name)| {
            Some((
                item,
                value.letters.clone(),
                value.after(&Marking::of(name), in_any_family)?.to_owned(),
            ))
        })
    })
}

/// The access time in what follows a memory's number: `-250`, `-25PC`, `Q150` or ` (250 ns)`.
fn marked_speed(suffix: &str, is_nmos: bool) -> Option<Time> {
    if let Some((before, _)) = suffix.split_once("NS")
        && let Some(digits) = before.trim_end().rsplit(|c: char| !c.is_ascii_digit()).next()
        && let Ok(nanos @ 1..) = digits.parse::<u16>()
    {
        return Some(Time::from_nanos(nanos.into()));
    }
    // Three letters or more are a package, such as DIP-32, and no revision.
    let (revision, rest) = split(suffix, char::is_ascii_alphabetic);
    let digits = split(rest.trim_start_matches(['-', ' ', '/', '_']), char::is_ascii_digit).0;
    let figure: i64 = digits.parse().ok().filter(|_| revision.len() <= 2)?;
    match figure {
        // No CMOS part is faster than 40 ns, and no NMOS one than 100, so a lower figure is in tens.
        10..40 => Some(Time::from_nanos(10 * figure)),
        40..100 if is_nmos => Some(Time::from_nanos(10 * figure)),
        40..1000 => Some(Time::from_nanos(figure)),
        _ => None,
    }
}

/// The characters at the start that pass a test, and the rest.
fn split(text: &str, test: fn(&char) -> bool) -> (&str, &str) {
    text.split_at(text.find(|c| !test(&c)).unwrap_or(text.len()))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_part_is_known_whatever_its_prefix_family_or_suffix() {
        for (value, name, access) in [
            ("SN74HC161N", "74HC161", None),
            ("74LS161A", "74HC161", None),
            ("74161", "74HC161", None),
            ("MM74C86N", "74C86", None),
            ("74L86", "74C86", None),
            ("MC14011BCP", "4011", None),
            ("mc74hct74an", "74HC74", None),
            ("CD74HC154E", "74HC154", None),
            ("AT28C256-15PI", "28C256", Some(150)),
            ("28C256", "28C256", Some(350)),
            ("M27C2001-10F1", "27C020", Some(100)),
            ("W27C020-70", "W27C020", Some(70)),
            ("W27C512-45Z", "27C512", Some(45)),
            ("27256", "27C256", Some(200)),
            ("27C020-250", "27C020", Some(250)),
            ("TMS27C020-25JL", "27C020", Some(250)),
            ("W27C020-15", "W27C020", Some(150)),
            ("NM27C020Q200", "27C020", Some(200)),
            ("27C020 (170 ns)", "27C020", Some(170)),
            ("AT27C020-55PU", "27C020", Some(55)),
            ("D27256-45", "27C256", Some(450)),
            ("27C020 DIP-32", "27C020", Some(150)),
            ("SST39SF010A-70-4C-PHE", "SST39SF010A", Some(70)),
            ("SST39SF040", "SST39SF040", Some(70)),
            ("W27E02-70", "W27C02", Some(70)),
            ("AM29F040B-90PC", "29F040", Some(90)),
            ("SN74LS145N", "74LS145", None),
            ("7406", "74LS06", None),
            ("CD4017BE", "4017", None),
            ("M74HC4017B1R", "74HC4017", None),
            ("ULN2803A", "ULN2803", None),
            ("bc548b", "BC547", None),
            ("LM555CN8", "555", None),
        ] {
            let found = Identity::of(value).unwrap();
            let grade = found.timing().map(|grade| grade.access);
            assert_eq!(
                (found.part_type.name(), grade),
                (name, access.map(Time::from_nanos)),
                "{value}"
            );
        }
    }

    #[test]
    fn an_unknown_memory_is_told_the_nearest_by_size_and_then_by_kind() {
        for (value, nearest) in [
            ("AM29F002NT", "W29C020"),
            ("27C128", "27C256"),
            ("28C17", "28C16"),
            ("M27C801", "27C040"),
            ("28F512", "27C512"),
        ] {
            assert_eq!(
                Identity::nearest_memory(value).map(PartType::name),
                Some(nearest),
                "{value}"
            );
        }
        assert_eq!(Identity::nearest_memory("74HC595"), None);
    }

    #[test]
    fn a_part_with_a_like_number_is_not_mistaken_for_one_of_ours() {
        for value in [
            "74LS108",
            "74HC4040",
            "74LVC1G00",
            "74HC1610",
            "27C1024",
            "28F256",
            "BD547",
            "adapter",
            "NE556",
            "7é",
            "",
        ] {
            assert_eq!(Identity::of(value), None, "{value}");
        }
    }
}
