// 74HC42: takes one of ten outputs low for 0 to 9, and none for 10 to 15.
// The delay of 30 ns is assumed: the only figure to hand is Philips' typical 14 ns.
`timescale 1ns / 1ps

module hc42 (
    input [3:0] A,
    output reg [9:0] Y_n
);
  always begin
    for (integer n = 0; n < 10; n = n + 1) Y_n[n] <= #30 A != n;
    @(A);
  end
endmodule
