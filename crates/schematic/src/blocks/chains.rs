//! Finding the switches and lamps with their series resistors, and the pulls on each net.

use board::{Sort, Terminal};
use itertools::Itertools;

use crate::{Contents, symbol::Form};

/// One net of a bank.
#[derive(Clone, Debug, Default)]
pub(super) struct Row {
    pub(super) y: i32,
    pub(super) net: usize,
    /// Parts in series, from the net outwards, each with the net on its outer pin.
    pub(super) chain: Vec<(usize, usize)>,
    /// The net at the outer end.
    pub(super) far: Option<usize>,
    /// Whether the chain feeds the net, as a switch does.
    pub(super) is_source: bool,
    pub(super) shunts: Vec<Shunt>,
}

impl Row {
    pub(super) fn parts(&self) -> impl Iterator<Item = usize> {
        self.chain.iter().map(|&(part, _)| part).chain(self.shunts.iter().map(|it| it.part))
    }

    pub(super) fn terminal(&self, contents: &Contents) -> Option<Terminal> {
        self.parts().find_map(|part| contents.parts[part].terminal)
    }
}

/// A resistor or a capacitor from a row's net to a rail.
#[derive(Clone, Copy, Debug)]
pub(super) struct Shunt {
    pub(super) part: usize,
    pub(super) rail: usize,
}

pub(super) fn rows(contents: &Contents) -> Vec<Row> {
    let ends = |part: usize| match (&contents.parts[part].pins[..], contents.symbols[part][0].form)
    {
        ([(_, a), (_, b)], Form::Discrete) if a != b => Some([*a, *b]),
        _ => None,
    };
    let is_rail = |net: usize| contents.nets[net].rail.is_some();
    let mut is_used = vec![false; contents.parts.len()];
    let mut rows = Vec::new();
    for (part, listed) in contents.parts.iter().enumerate() {
        let (Sort::Switch | Sort::Led, Some(own)) = (&listed.sort, ends(part)) else { continue };
        // The nets from one end to the other, and the parts between them.
        let (mut nets, mut parts) = (own.to_vec(), vec![part]);
        for _ in 0..2 {
            let last = nets[nets.len() - 1];
            let net = &contents.nets[last];
            let others = net.pins.iter().map(|pin| pin.part).filter(|it| !parts.contains(it));
            if let (Some(next), false) =
                (others.exactly_one().ok(), is_rail(last) || net.is_watched)
                && let (Sort::Resistor, false, Some([a, b])) =
                    (&contents.parts[next].sort, is_used[next], ends(next))
                && !nets.contains(&(a + b - last))
            {
                parts.push(next);
                nets.push(a + b - last);
            }
            nets.reverse();
            parts.reverse();
        }
        // A lamp belongs to the output that lights it, and a switch to the input that it works.
        let is_source = listed.sort == Sort::Switch;
        let claim = |net| (!is_rail(net), contents.nets[net].is_driven() != is_source);
        if claim(nets[nets.len() - 1]) > claim(nets[0]) {
            nets.reverse();
            parts.reverse();
        }
        parts.iter().for_each(|&part| is_used[part] = true);
        let chain = parts.into_iter().zip(nets[1..].iter().copied()).collect();
        let far = nets.last().copied();
        rows.push(Row { net: nets[0], chain, far, is_source, ..Row::default() });
    }
    for (part, listed) in contents.parts.iter().enumerate().filter(|&(part, _)| !is_used[part]) {
        let (Sort::Resistor | Sort::Capacitor, Some([a, b])) = (&listed.sort, ends(part)) else {
            continue;
        };
        let (net, rail) = match [a, b].map(is_rail) {
            [false, true] => (a, b),
            [true, false] => (b, a),
            _ => continue,
        };
        let shunt = Shunt { part, rail };
        match rows.iter_mut().find(|row| row.net == net && (row.is_source || row.chain.is_empty()))
        {
            Some(row) => row.shunts.push(shunt),
            None => rows.push(Row { net, shunts: vec![shunt], ..Row::default() }),
        }
    }
    rows
}
