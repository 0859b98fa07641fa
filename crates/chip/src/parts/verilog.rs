//! A part as a Verilog module. Its ports and figures come from its entry, and its body is written
//! by hand for each kind of cell.

use itertools::Itertools;

use super::{Identity, Pin};
use crate::{
    Time,
    cells::{
        Cell, Port,
        expression::{Expression, Operator},
        logic::{Spans, Stored, Timed},
        memory,
    },
};

/// A pin's or a stored bit's name in Verilog: `/Y3` is `Y3_n`, and `1A` is `_1A`.
fn identifier(name: &str) -> String {
    let name = name.strip_prefix('/').map_or(name.to_owned(), |low| format!("{low}_n"));
    if name.starts_with(char::is_numeric) { format!("_{name}") } else { name }
}

impl Pin {
    /// Its port's name in Verilog.
    pub fn identifier(&self) -> String {
        identifier(&self.name)
    }
}

/// Joins bits that are given least significant first, as Verilog does.
pub fn verilog_vector(bits: impl DoubleEndedIterator<Item = String>) -> String {
    format!("{{{}}}", bits.rev().join(", "))
}

impl Identity {
    /// Its Verilog module, and then any that it is made of, each as its name and its source.
    pub fn verilog(&self) -> Vec<(String, String)> {
        let (part, name) = (&self.part_type, self.full_name());
        let module = match name.strip_prefix("74").unwrap_or(&name).to_lowercase() {
            stem if !part.0.is_built_in => format!("own_{stem}"),
            stem if stem.starts_with(char::is_numeric) => format!("m{stem}"),
            stem => stem,
        };
        let port = |pin: &Pin| {
            let way = match (pin.is_input(), pin.output()) {
                (true, None) => "input",
                (true, Some(_)) => "inout",
                (false, Some(_)) => "output",
                (false, None) => return None,
            };
            Some(format!("    {way} {}", pin.identifier()))
        };
        let ports = part.pins().iter().filter_map(port).join(",\n");
        let outputs = part.outputs();
        let out = format!(
            "  wire [{}:0] out;\n  assign {} = out;\n",
            outputs.len() - 1,
            verilog_vector(outputs.iter().map(|pin| pin.identifier()))
        );
        let cell = self.cell();
        let body = match &cell {
            Cell::Logic(timed) => self.equations(timed),
            Cell::FlipFlop(it) => {
                let times = [
                    ("clock", it.clock_to_q),
                    ("reset", it.reset_to_q),
                    ("enable", it.enable),
                    ("setup", it.setup),
                    ("hold", it.hold),
                    ("pulse", it.clock_pulse),
                    ("reset_pulse", it.reset_pulse),
                ];
                self.vectors() + &constants(&times) + include_str!("verilog/register.v")
            }
            Cell::Latch(it) => {
                let times = [
                    ("data", it.data_to_q),
                    ("le", it.le_to_q),
                    ("enable", it.enable),
                    ("setup", it.setup),
                    ("hold", it.hold),
                    ("pulse", it.pulse),
                ];
                self.vectors() + &constants(&times) + include_str!("verilog/latch.v")
            }
            Cell::Memory(grades) => {
                self.vectors() + &by_grade(grades) + include_str!("verilog/memory.v")
            }
            Cell::Timer(_) => self.vectors() + include_str!("verilog/timer.v"),
        };
        let source = format!(
            "// {name}. {}\n// Its times are the datasheet's worst, in ns.\n`timescale 1ns / 1ps\n\nmodule {module} (\n{ports}\n);\n{out}{body}endmodule\n",
            part.about()
        );
        let flip_flop = matches!(cell, Cell::FlipFlop(_))
            .then(|| ("flip_flop".to_owned(), include_str!("verilog/flip_flop.v").to_owned()));
        [(module, source)].into_iter().chain(flip_flop).collect()
    }

    /// A wire for each port of a built-in cell. A pin that lanes share is given once for each.
    fn vectors(&self) -> String {
        let (inputs, mut text) = (self.part_type.inputs(), String::new());
        let on_port = |port| inputs.iter().filter(|pin| pin.port.0 == port).collect::<Vec<_>>();
        let lanes = if self.is_memory() { 1 } else { on_port(0).len() };
        for (port, &(stem, kind)) in
            self.part_type.kind().iter().flat_map(|it| it.ports()).enumerate()
        {
            let pins = on_port(port);
            let width = lanes.max(pins.len());
            let idle =
                format!("1'b{}", u8::from(matches!(kind, Port::Control { idles_low: false, .. })));
            let bit = |lane: usize| {
                pins.get(lane * pins.len() / width).map_or(idle.clone(), |pin| pin.identifier())
            };
            text += &format!(
                "  wire [{}:0] {} = {};\n",
                width - 1,
                identifier(stem).to_lowercase(),
                verilog_vector((0..width).map(bit))
            );
        }
        text + &format!("  localparam lanes = {};\n", on_port(0).len())
    }

    fn equations(&self, timed: &Timed) -> String {
        let (equations, inputs) = (&timed.equations, self.part_type.inputs());
        let stored = equations.stored.iter().map(|it| identifier(&it.name));
        let names: Vec<_> = inputs.iter().map(|pin| pin.identifier()).chain(stored).collect();
        let function = |name: &str, each: Vec<&Expression>| {
            let bits: String = (0..)
                .zip(each)
                .map(|(bit, it)| format!("      {name}[{bit}] = {};\n", written(it, &names)))
                .collect();
            let (locals, all) = (names.join(", "), verilog_vector(names.iter().cloned()));
            format!(
                "\n  function [31:0] {name}(input [31:0] lines);\n    reg {locals};\n    begin\n      {all} = lines;\n{bits}    end\n  endfunction\n"
            )
        };
        let of_bits = |name, which: fn(&Stored) -> &Expression| {
            function(name, equations.stored.iter().map(which).collect())
        };
        let masks = |which: fn(&Stored) -> u32| {
            verilog_vector(
                equations.stored.iter().map(which).chain([0]).map(|it| format!("32'h{it:X}")),
            )
        };
        let each = |spans: &Spans, call: &str| {
            spans
                .iter()
                .map(|(time, lines)| format!("{call}'h{lines:X}, {})", time.nanos()))
                .collect::<Vec<_>>()
        };
        let any = |spans, call| [vec!["0".to_owned()], each(spans, call)].concat().join(" | ");
        let due = |(output, spans)| {
            let latest = each(spans, "after(")
                .into_iter()
                .fold("$realtime".to_owned(), |all, it| format!("later({all}, {it})"));
            format!("      {output}: due = {latest};\n")
        };
        let functions = [
            function("outputs", equations.outputs.iter().collect()),
            of_bits("clocks", |it| &it.clock),
            of_bits("nexts", |it| &it.next),
            of_bits("forced", |it| &it.force),
        ];
        include_str!("verilog/logic.v")
            .replace(
                "$COUNTS",
                &format!(
                    "inputs = {}, bits = {}, results = {}",
                    inputs.len(),
                    equations.stored.len(),
                    equations.outputs.len()
                ),
            )
            .replace("$PINS", &verilog_vector(inputs.iter().map(|pin| pin.identifier())))
            .replace("$OPEN", &format!("1'b{}", equations.open.symbol()))
            .replace("$CLOCKS", &masks(|it| it.clock.lines()))
            .replace("$CONTROLS", &masks(Stored::controls))
            .replace("$DATA", &masks(|it| it.next.lines()))
            .replace("$SETUP", &any(&timed.setup, "recent("))
            .replace("$PULSE", &any(&timed.pulse, "recent("))
            .replace("$HOLD", &any(&timed.hold, "too_soon(b, "))
            .replace("$DUE\n", &timed.delays.iter().enumerate().map(due).collect::<String>())
            .replace("$FUNCTIONS\n", &functions.concat())
    }
}

fn constants(times: &[(&str, Time)]) -> String {
    times
        .iter()
        .map(|(name, time)| format!("  localparam t_{name} = {};\n", time.nanos()))
        .collect()
}

fn by_grade(grades: &[memory::Timing]) -> String {
    let slowest = &grades[grades.len() - 1];
    let chosen = |time: fn(&memory::Timing) -> Time| {
        let choice = |it: &memory::Timing| {
            format!("T_ACC <= {} ? {} : ", it.access.nanos(), time(it).nanos())
        };
        let beyond =
            format!("$ceil({}.0 * T_ACC / {})", time(slowest).nanos(), slowest.access.nanos());
        grades.iter().map(choice).collect::<String>() + &beyond
    };
    let (access, enable, float) =
        (slowest.access.nanos(), chosen(|it| it.enable), chosen(|it| it.float));
    format!(
        "  parameter T_ACC = {access};  // The speed grade.\n  localparam T_OE = {enable};\n  localparam T_DF = {float};\n"
    )
}

fn written(expression: &Expression, names: &[String]) -> String {
    let inner = |it: &Expression| match it {
        Expression::Binary(..) | Expression::Choice(_) | Expression::Not(_) => {
            format!("({})", written(it, names))
        }
        _ => written(it, names),
    };
    match expression {
        Expression::Constant(word) => match (word.value(), word.level(0)) {
            (Some(number), _) => number.to_string(),
            (None, level) => format!("1'b{}", level.symbol()),
        },
        Expression::Line(line) => names[usize::from(*line)].clone(),
        Expression::Lines(lines) => {
            verilog_vector(lines.iter().rev().map(|&line| names[usize::from(line)].clone()))
        }
        Expression::Not(it) => format!("!{}", inner(it)),
        // The 0 makes the sum wide enough to keep its carry.
        Expression::Binary(Operator::Add, sides) => {
            format!("0 + {} + {}", inner(&sides[0]), inner(&sides[1]))
        }
        Expression::Binary(operator, sides) => format!(
            "{} {} {}",
            inner(&sides[0]),
            Operator::ALL[*operator as usize].1,
            inner(&sides[1])
        ),
        Expression::Choice(parts) => {
            format!("{} ? {} : {}", inner(&parts[0]), inner(&parts[1]), inner(&parts[2]))
        }
    }
}
