// The sweep for Icarus Verilog: vvp -n sweep +scans=N
`timescale 1ns / 1ps

module sweep;
  reg clk = 0, reset_n = 1;
  reg [17:0] sensors = 0;
  reg [31:0] sum = 0;
  wire [7:0] reply;
  integer scans;

  board board (.clk(clk), .reset_n(reset_n), .first(1'b0), .sensors(sensors), .reply(reply), .lamps_n());

  initial begin
    if (!$value$plusargs("scans=%d", scans)) $fatal(1, "give the number of scans as +scans=N");
    #1 reset_n = 0;
    #999 reset_n = 1;
    #1000;
    repeat (scans) begin
      repeat (4) begin
        clk = 1;
        #500 clk = 0;
        #500;
      end
      sum = sum * 3 + reply;
      sensors = sensors + 18'd40503;
    end
    $display("checksum %h", sum);
  end
endmodule
