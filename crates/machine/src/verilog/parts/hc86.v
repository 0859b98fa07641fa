// 74HC86: four exclusive-or gates.
// Maximum delay in ns at 4.5 V and 25 C, from TI SCLS100E.
`timescale 1ns / 1ps

module hc86 (
    input A1, B1, A2, B2, A3, B3, A4, B4,
    output reg Y1, Y2, Y3, Y4
);
  wire [4:1] y = {A4 ^ B4, A3 ^ B3, A2 ^ B2, A1 ^ B1};

  always begin
    {Y4, Y3, Y2, Y1} <= #20 y;
    @(y);
  end
endmodule
