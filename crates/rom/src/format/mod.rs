//! Reading and writing images in the formats that programmers and simulators use.
