//! Through-hole footprints from KiCad's standard libraries. Each has the same name in KiCad 6 and 9.

use board::{ListedPart, Sort};

use crate::{
    Contents,
    symbol::{Switch, is_polarised},
};

const AXIAL: &str = "Resistor_THT:R_Axial_DIN0207_L6.3mm_D2.5mm_P10.16mm_Horizontal";
const TO_92: &str = "Package_TO_SOT_THT:TO-92_Inline";
const INLET: &str =
    "TerminalBlock_Phoenix:TerminalBlock_Phoenix_MKDS-1,5-2-5.08_1x02_P5.08mm_Horizontal";

/// A part's usual footprint, or nothing if its package cannot be told.
pub(super) fn usual(contents: &Contents, part: &ListedPart) -> String {
    let number = |pin: &(String, usize)| pin.0.parse().ok().filter(|&it| it > 0).unwrap_or(u8::MAX);
    let highest = part.pins.iter().map(number).max().unwrap_or(0);
    let is_on_rails = part.pins.iter().all(|pin| contents.nets[pin.1].rail.is_some());
    let name = match (&part.sort, highest) {
        (Sort::Ic(part_type), _) if part_type.pins().len() == 3 => TO_92,
        (Sort::Ic(part_type), _) if part_type.pins().len() % 2 == 0 => {
            let pins = part_type.pins().len();
            let width = if pins < 24 { "7.62" } else { "15.24" };
            return format!("Package_DIP:DIP-{pins}_W{width}mm_Socket");
        }
        _ if contents.is_oscillator(part) => "Oscillator:Oscillator_DIP-8",
        (Sort::Resistor | Sort::Link, ..=2) => AXIAL,
        (Sort::Hall, 3) => TO_92,
        (Sort::Diode, ..=2) => "Diode_THT:D_DO-35_SOD27_P7.62mm_Horizontal",
        (Sort::Led, ..=2) => "LED_THT:LED_D5.0mm",
        (Sort::Capacitor, ..=2) if is_polarised(part) => "Capacitor_THT:CP_Radial_D6.3mm_P2.50mm",
        (Sort::Capacitor, ..=2) => "Capacitor_THT:C_Disc_D5.0mm_W2.5mm_P5.00mm",
        (Sort::Switch, _) => match Switch::of(part) {
            Some(Switch::Button) => "Button_Switch_THT:SW_PUSH_6mm",
            Some(Switch::Toggle) => {
                "Button_Switch_THT:SW_DIP_SPSTx01_Slide_9.78x4.72mm_W7.62mm_P2.54mm"
            }
            Some(Switch::Changeover) => "Button_Switch_THT:SW_E-Switch_EG1224_SPDT_Angled",
            Some(Switch::DoublePole) => "Button_Switch_THT:SW_E-Switch_EG2219_DPDT_Angled",
            None => "",
        },
        (Sort::Connector, 2) if is_on_rails => INLET,
        (Sort::Connector, 1..=40) if usize::from(highest) == part.pins.len() => {
            return format!("Connector_PinHeader_2.54mm:PinHeader_1x{highest:02}_P2.54mm_Vertical");
        }
        _ => "",
    };
    name.to_owned()
}
