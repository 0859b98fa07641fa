// The test bench for the clocked board: its clock, its reset, and when discs land.
// The first rising edge comes at 2000 ns, which is time zero in `noughts trace`.
`timescale 1ns / 1ps

module bench #(
    parameter MACHINE_STARTS = 0,
    parameter real CLOCK_HIGH = 500,
    parameter real CLOCK_LOW = 500
);
  // From the SHOW edge to steady lamps: sequencer, reply register and decoder.
  localparam LAMP_DELAY = 35 + 32 + 30;

  reg CLK, RESET_n;
  integer cycles;
  // The cycle that ends the first whole scan since the last disc landed.
  integer scanned_at;

  `include "hand.vh"

  board board (
      .CLK(CLK), .RESET_n(RESET_n), .FIRST(MACHINE_STARTS != 0), .sensors(sensors),
      .address(address), .socket(socket), .lamps_n(lamps_n)
  );

  task power_on;
    begin
      {CLK, RESET_n, cycles, scanned_at} = 0;
      #1000 RESET_n = 1;
      #1000;
    end
  endtask

  task cycle;
    begin
      CLK = 1;
      #CLOCK_HIGH CLK = 0;
      #CLOCK_LOW cycles = cycles + 1;
      ->rested;
      #0;
    end
  endtask

  task scan;
    repeat (4) cycle;
  endtask

  task machine_moves;
    begin
      scan;
      read_buses;
      // A fast clock outruns the lamps.
      for (integer n = 1; n * (CLOCK_HIGH + CLOCK_LOW) < LAMP_DELAY + 0.0005; n = n + 1) cycle;
      obey_lamps;
      scanned_at = (cycles + 3) / 4 * 4 + 4;
    end
  endtask

  // The human waits until the board has seen the machine's disc.
  task await_human;
    while (cycles < scanned_at) cycle;
  endtask
endmodule
