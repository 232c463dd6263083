// A dice bot that rolls four times and saves. Usage: bot MICROSECONDS [sleep]: how long it computes, or sleeps, a move.

#include <array>
#include <cstdio>
#include <cstdlib>
#include <ctime>
#include <string_view>

#include <unistd.h>

namespace {

long cpu_microseconds() {
    timespec time{};
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &time);
    return time.tv_sec * 1'000'000 + time.tv_nsec / 1000;
}

void compute(long microseconds) {
    const long until = cpu_microseconds() + microseconds;
    while (cpu_microseconds() < until) {
    }
}

}  // namespace

int main(int argc, char** argv) {
    const long microseconds = std::atol(argv[1]);
    std::array<char, 256> line{};
    for (int turn = 0; std::fgets(line.data(), line.size(), stdin) != nullptr;) {
        if (!std::string_view(line.data()).starts_with("TURN")) continue;
        if (argc > 2) {
            usleep(microseconds);
        } else if (microseconds > 0) {
            compute(microseconds);
        }
        std::puts(++turn % 5 == 0 ? "SAVE" : "ROLL");
        std::fflush(stdout);
    }
}
