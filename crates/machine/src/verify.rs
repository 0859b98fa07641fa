//! Every possible game, played through the circuit.
