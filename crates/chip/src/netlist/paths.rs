//! Which nets can change which: the loops that could oscillate, and all that can reach a lamp.

use crate::{
    Pin,
    wiring::{Node, Wiring, is_rail},
};

/// These nets, and every net that can change one of them through the ICs.
pub fn nets_leading_to(wiring: &Wiring, ends: &[Node]) -> Vec<Node> {
    let singly: Vec<_> = (0..wiring.names.len()).collect();
    Paths::new(wiring, &singly).leading_to(ends.iter().copied())
}

/// A way through a cell, from the net on an input to the net on an output.
struct Edge {
    from: Node,
    to: Node,
    /// Whether the input counts only at a clock edge.
    is_sampled: bool,
}

/// The ways through every cell. Nets that resistors and switches join count as one.
pub(super) struct Paths<'a> {
    edges: Vec<Edge>,
    /// For each node, the lowest one that it is joined to.
    cluster: &'a [Node],
}

impl<'a> Paths<'a> {
    pub(super) fn new(wiring: &Wiring, cluster: &'a [Node]) -> Self {
        let mut edges = Vec::new();
        for ic in &wiring.ics {
            let node = |pin: &Pin| Some(cluster[ic.node(pin).filter(|&node| !is_rail(node))?]);
            for &(ends, is_sampled) in ic.part_type().joins() {
                let [input, output] = ends.map(|at| &ic.part_type().pins()[at]);
                if let (Some(from), Some(to)) = (node(input), node(output))
                    && (!output.is_input() || ic.can_drive(output))
                {
                    edges.push(Edge { from, to, is_sampled });
                }
            }
        }
        Self { edges, cluster }
    }

    /// The nets in a loop with no clocked input in it.
    pub(super) fn loops(&self) -> Vec<Node> {
        let mut edges: Vec<_> = self.edges.iter().filter(|edge| !edge.is_sampled).collect();
        // Whatever has no way in, or no way out, is in no loop.
        loop {
            let mut has_way_in = vec![false; self.cluster.len()];
            let mut has_way_out = has_way_in.clone();
            for edge in &edges {
                has_way_out[edge.from] = true;
                has_way_in[edge.to] = true;
            }
            let before = edges.len();
            edges.retain(|edge| has_way_in[edge.from] && has_way_out[edge.to]);
            if edges.len() == before {
                return self.nodes_where(|cluster| has_way_in[cluster] && has_way_out[cluster]);
            }
        }
    }

    /// These nets, and every net that can change one of them.
    pub(super) fn leading_to(&self, ends: impl Iterator<Item = Node>) -> Vec<Node> {
        self.reached(ends, self.edges.iter().rev().map(|edge| (edge.to, edge.from)))
    }

    /// These nets, and every net that one of them changes with no clock's edge between.
    pub(super) fn following(&self, starts: &[Node]) -> Vec<Node> {
        let direct = self.edges.iter().filter(|edge| !edge.is_sampled);
        self.reached(starts.iter().copied(), direct.map(|edge| (edge.from, edge.to)))
    }

    /// These nets, and every net that some of the steps lead to from them.
    fn reached(
        &self,
        starts: impl Iterator<Item = Node>,
        steps: impl Iterator<Item = (Node, Node)> + Clone,
    ) -> Vec<Node> {
        let mut is_reached = vec![false; self.cluster.len()];
        starts.for_each(|node| is_reached[self.cluster[node]] = true);
        let mut has_grown = true;
        while has_grown {
            has_grown = false;
            for (from, to) in steps.clone() {
                if is_reached[from] && !is_reached[to] {
                    (is_reached[to], has_grown) = (true, true);
                }
            }
        }
        self.nodes_where(|cluster| is_reached[cluster])
    }

    fn nodes_where(&self, test: impl Fn(Node) -> bool) -> Vec<Node> {
        (0..self.cluster.len()).filter(|&node| !is_rail(node) && test(self.cluster[node])).collect()
    }
}
