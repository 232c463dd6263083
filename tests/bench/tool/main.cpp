// The parts of scripts/bench for which Python is too slow.

#include <string>
#include <vector>

#include <fmt/core.h>

#include "tests/bench/tool/tools.hpp"

int main(int argc, char** argv) try {
    using namespace formic::bench;
    const std::vector<std::string> words(argv + 1, argv + argc);
    const auto number = [&](std::size_t at) { return std::stoi(words.at(at)); };
    if (words.at(0) == "pipe") fmt::print("{}\n", pipe_round_trip());
    if (words.at(0) == "tcp") fmt::print("{}\n", tcp_round_trip());
    if (words.at(0) == "visit") fmt::print("{}\n", visit(number(1), number(2), number(3)));
    if (words.at(0) == "fill") fill(words.at(1), number(2), number(3));
} catch (const std::exception& error) {
    std::fputs(error.what(), stderr);
    return 1;
}
