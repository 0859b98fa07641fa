// The test bench for the clockless board. Discs land a microsecond apart, which is four times
// what the board needs to settle. Time zero in `noughts trace` is 2000 ns here.
`timescale 1ns / 1ps

module bench #(
    parameter MACHINE_STARTS = 0
);
  `include "hand.vh"

  board board (
      .FIRST(MACHINE_STARTS != 0), .sensors(sensors),
      .address(address), .socket(socket), .lamps_n(lamps_n)
  );

  task power_on;
    begin
      #2000;
      if (!MACHINE_STARTS) scan;
    end
  endtask

  task scan;
    begin
      #1000->rested;
      #0;
    end
  endtask

  task machine_moves;
    begin
      scan;
      read_buses;
      obey_lamps;
      if (!stalled) scan;
    end
  endtask

  // The board has already settled, so there is nothing to wait for.
  task await_human;
  endtask
endmodule
