//! A board as Verilog.
