//! Each part against its Verilog under Icarus, at every nanosecond of a random sequence.

use std::{fmt::Write, fs, path::Path, process::Command};

use chip::{Identity, PartType, Role, Time, Wire};

use crate::files::{Bench, GAME, MEMORY, Random, parts, playable};

/// Changes one input at a time, with gaps in this range of nanoseconds.
fn compare(value: &str, gaps: std::ops::Range<usize>) {
    let kind = Identity::of(value).unwrap().part_type;
    let (pins, lines) = (
        kind.pins().len(),
        kind.is_memory().then(|| kind.pins().iter().filter(|pin| pin.stem() == "A").count()),
    );
    let mut random = Random(0x5EED + pins as u64);
    let memory: Vec<_> = (0..1 << lines.unwrap_or(0)).map(|_| random.below(256) as u8).collect();
    let part = format!("U1 = {{ value = '{value}', pins.'1..{pins}' = 'P1..{pins}' }}\n");
    let net = |name| kind.pin(name).map(|pin| format!("'P{}'", pin.number())).unwrap_or_default();
    let rails = format!("vcc = [{}]\ngnd = [{}]", net("VCC"), net("GND"));
    let other = if lines.is_some() { "" } else { MEMORY };
    let Bench(mut circuit) =
        Bench::of(playable(&format!("format = 1\n{rails}{GAME}{part}{other}")), &memory);
    let netlist = circuit.netlist().clone();
    let part = &netlist.parts()[0];
    let (mut inputs, mut outputs, mut ports) = (Vec::new(), Vec::new(), Vec::new());
    for (pin, wire) in part.pins() {
        let (list, vector) = match pin.role() {
            Role::Input(_) => (&mut inputs, "in"),
            Role::Output(_) => (&mut outputs, "out"),
            _ => continue,
        };
        let Wire::Net(net) = wire else { panic!("{pin:?}") };
        ports.push(format!(".{}({vector}[{}])", pin.identifier(), list.len()));
        list.push((net, pin.name()));
    }

    // Icarus starts at power-on, two microseconds before our time zero.
    let (mut script, mut expected) = ("#2000;\n".to_owned(), String::new());
    let mut levels = vec![false; inputs.len()];
    let (mut last, mut data_moved) = (String::new(), Time::ZERO);
    let is_clock = |line: &usize| inputs[*line].1.ends_with("CLK") || inputs[*line].1 == "LE";
    let clocks: Vec<_> = (0..inputs.len()).filter(is_clock).collect();
    // Until every input has a level, only the instant at which outputs become unknown may differ.
    let start = 1200 * inputs.len();
    for step in 0..inputs.len() + 1000 {
        let line = if step < inputs.len() { step } else { random.below(inputs.len()) };
        // We make a whole burst of late data unknown, and the Verilog each pin, so a clock parts any two.
        let is_burst =
            ["74", "273", "373", "374", "573", "574"].iter().any(|it| value.ends_with(it))
                && circuit.now() - data_moved < Time::from_nanos(35);
        let takes_clock = step >= inputs.len() && (is_burst || random.below(3) == 0);
        let line = if takes_clock && !clocks.is_empty() { *random.pick(&clocks) } else { line };
        if !clocks.contains(&line) {
            data_moved = circuit.now();
        }
        let (net, name) = inputs[line];
        // Clears and enables mostly let the part work.
        levels[line] = match name {
            "CLR" | "INH" => random.below(6) == 0,
            _ if ["CLR", "PRE", "LOAD", "EN"].iter().any(|it| name.contains(it)) => {
                random.below(6) > 0
            }
            _ if name.starts_with('/') && !name.ends_with('K') => random.below(3) == 0,
            _ => !levels[line],
        };
        let gap = if step < inputs.len() { 1200 } else { gaps.start + random.below(gaps.len()) };
        circuit.hold(net, Some(levels[line]));
        writeln!(
            script,
            "in[{line}] = {}; watch({gap});  // {name} at {}",
            u8::from(levels[line]),
            circuit.now().nanos()
        )
        .unwrap();
        for _ in 0..gap {
            let now = circuit.now();
            circuit.run_until(now + Time::from_nanos(1));
            let seen: String =
                outputs.iter().map(|it| circuit.levels().net(it.0).symbol()).collect();
            if seen != last && (now == Time::ZERO || now.nanos() >= start as f64) {
                writeln!(expected, "{} {seen}", now.nanos()).unwrap();
                last = seen;
            }
        }
    }

    let modules = part.identity.verilog();
    let settings = match (lines, part.starts_low) {
        (Some(_), _) => format!("#(.T_ACC({}))", netlist.access_time(Default::default()).nanos()),
        (_, 0) => String::new(),
        (_, groups) => format!("#(.STARTS_LOW({groups}))"),
    };
    let joints = ports.join(", ");
    let bench = format!(
        "`timescale 1ns / 1ps
module bench;
  reg [0:{}] in = 'z;
  wire [0:{top}] out;
  reg [0:{top}] last;
  integer now = 0;
  {} {settings} part ({joints});
  task watch(input integer gap);
    repeat (gap) begin
      #0.5 if (now == 0 || now >= {start} && out !== last) begin
        $display(\"%0d %b\", now, out);
        last = out;
      end
      #0.5 now = now + 1;
    end
  endtask
  initial begin\n{script}end
endmodule\n",
        inputs.len() - 1,
        modules[0].0,
        top = outputs.len() - 1,
    );
    let folder =
        Path::new(env!("CARGO_TARGET_TMPDIR")).join(format!("part-{value}-{}", gaps.start));
    fs::create_dir_all(&folder).unwrap();
    let sources: String = modules.into_iter().map(|it| it.1).chain([bench]).collect();
    fs::write(folder.join("all.v"), sources).unwrap();
    fs::write(
        folder.join("rom.mem"),
        memory.iter().map(|it| format!("{it:02x}\n")).collect::<String>(),
    )
    .unwrap();
    let run = |program, arguments: &[&str]| {
        let output = Command::new(program).args(arguments).current_dir(&folder).output().unwrap();
        assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
        String::from_utf8(output.stdout).unwrap()
    };
    run("iverilog", &["-g2012", "-o", "sim", "all.v"]);
    let found = run("vvp", &["-n", "sim"]);
    let difference = expected.lines().zip(found.lines()).find(|pair| pair.0 != pair.1);
    assert_eq!(difference, None, "{value}, ours and then Icarus's, in {}", folder.display());
    assert!(expected.lines().count() > 5 && expected.len() == found.len(), "{value}");
    fs::remove_dir_all(folder).unwrap();
}

#[test]
#[ignore = "needs iverilog"]
fn every_logic_ic_agrees_with_its_verilog() {
    // The two-way '245 is compared on a board.
    let is_plain = |it: &PartType| !it.is_memory() && !it.is_timer() && it.name() != "74HC245";
    // An open 74LS input is taken for a high one, and so cannot be driven here.
    let listed = parts(is_plain).into_iter().map(|(value, _)| value.replace("LS", "HC"));
    for value in listed.chain(["74HCT74", "74HCT109", "74HCT138", "74HCT161"].map(String::from)) {
        compare(&value, if value.starts_with("74") { 50..60 } else { 200..700 });
        // Enabled just as it opens, our '373 waits for its data, and the Verilog's does not.
        compare(&value, if value == "74HC373" { 5..60 } else { 1..60 });
    }
}

#[test]
#[ignore = "needs iverilog"]
fn every_memory_agrees_with_its_verilog() {
    parts(PartType::is_memory).into_iter().for_each(|(value, _)| compare(value, 1..400));
}
