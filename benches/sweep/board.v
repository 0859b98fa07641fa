// The clocked board at word level, for timing other simulators on the sweep.
//
// It is written to be quick: one vector for each bus, one delay for each stage, and none of the
// unknown windows or timing checks that our simulator keeps. Verilator ignores the delays.
`timescale 1ns / 1ps

module board (
    input clk, reset_n, first,
    input [17:0] sensors,
    output reg [7:0] reply,
    output [9:1] lamps_n
);
  reg [7:0] rom[0:262143];
  initial $readmemh("rom.mem", rom);

  reg pa, pb;
  always @(posedge clk or negedge reset_n)
    if (!reset_n) {pa, pb} <= #46 2'b00;
    else {pa, pb} <= #35 {~pb, pa};

  reg [17:0] tiles;
  always @(posedge pa or negedge reset_n)
    if (!reset_n) tiles <= #32 0;
    else tiles <= #32 sensors;

  reg [17:0] address;
  always @(pb or tiles) if (pb) address <= #35 tiles;

  wire ce_n;
  assign #81 ce_n = ~^tiles[8:0] ^ (^tiles[17:9]) ^ first;

  wire [7:0] data;
  assign #120 data = ce_n | pa ? 8'hFF : rom[address];

  always @(negedge pb or negedge reset_n)
    if (!reset_n) reply <= #32 0;
    else reply <= #32 data;

  wire [15:0] decoded = ~(16'b1 << reply[3:0]);
  assign #30 lamps_n = decoded[9:1];
endmodule
