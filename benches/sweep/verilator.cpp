// The sweep for Verilator, with no delays: Vboard N
#include <cstdint>
#include <cstdio>
#include <cstdlib>

#include "Vboard.h"

int main(int argc, char** argv) {
    if (argc != 2) {
        std::fputs("usage: Vboard N, where N is a number of scans\n", stderr);
        return 2;
    }
    const uint32_t scans = std::strtoul(argv[1], nullptr, 10);
    Vboard board;
    board.clk = board.first = 0;
    for (int level : {1, 0, 1}) {
        board.reset_n = level;
        board.eval();
    }
    uint32_t sum = 0;
    for (uint32_t scan = 0; scan < scans; scan++) {
        board.sensors = scan * 40503 & 0x3FFFF;
        for (int edge = 0; edge < 8; edge++) {
            board.clk = !board.clk;
            board.eval();
        }
        sum = sum * 3 + board.reply;
    }
    std::printf("checksum %08x\n", sum);
}
