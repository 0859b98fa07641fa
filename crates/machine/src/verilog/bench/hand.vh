// The hand and the referee, which bench.v includes. The circuit itself knows no rules.

reg [9:1] x_discs = 0, o_discs = 0;
wire [17:0] sensors = {o_discs, x_discs};
wire [17:0] address;
wire [7:0] socket;
wire [9:1] lamps_n;

// Marks the end of each cycle, or with no clock of each microsecond, before anything moves on.
event rested;

reg stalled;
reg [17:0] address_read;
reg [7:0] byte_read;

function has_line(input [9:1] d);
  has_line = &d[3:1] || &d[6:4] || &d[9:7]
      || |(d[3:1] & d[6:4] & d[9:7])
      || d[5] && (d[1] && d[9] || d[3] && d[7]);
endfunction

function is_over(input [9:1] x, input [9:1] o);
  is_over = has_line(x) || has_line(o) || &(x | o);
endfunction

// The byte is what the EPROM drives or, if it drives nothing, what its pins are pulled to.
task read_buses;
  begin
    address_read = address;
    byte_read = board.U11.driven === 8'bz ? socket : board.U11.driven;
  end
endtask

// Prints the lookup, and puts an O on the lit tile. A value with any unknown bit prints as x,
// and the tile is 0 unless exactly one lamp is lit.
task obey_lamps;
  integer tile;
  begin
    tile = 0;
    for (integer n = 1; n <= 9; n = n + 1) if (~lamps_n === 9'b1 << n - 1) tile = n;
    if (^lamps_n === 1'bx) tile = 'bx;
    // Adding zero spreads one unknown bit over the whole number.
    $display("LOOKUP %0d %0d %0d", address_read + 0, byte_read + 0, tile);
    stalled = (tile != 0 && !x_discs[tile] && !o_discs[tile]) !== 1'b1;
    if (stalled) $display("STALLED");
    else o_discs[tile] = 1;
  end
endtask

// Starts a game with no discs, and makes the machine's move if it goes first.
task new_game;
  begin
    {x_discs, o_discs, stalled} = 0;
    power_on;
    if (MACHINE_STARTS) machine_moves;
  end
endtask

// Plays one tile for the human, and the machine's reply. After a stall it does nothing.
task play(input integer tile);
  if (!stalled) begin
    if (is_over(x_discs, o_discs) || (x_discs[tile] | o_discs[tile]) !== 1'b0)
      $fatal(1, "the human cannot play tile %0d now", tile);
    await_human;
    x_discs[tile] = 1;
    if (is_over(x_discs, o_discs)) scan;
    else machine_moves;
  end
endtask
