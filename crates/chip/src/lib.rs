//! Timed, pin-level models of an EPROM and 74HC logic, and the boards made of them.
