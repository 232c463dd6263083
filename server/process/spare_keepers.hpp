#pragma once

#include <deque>
#include <optional>

#include <sys/types.h>

#include "common/descriptor.hpp"
#include "server/process/program.hpp"

namespace formic {

// Keepers of typed commands that are over, each ready to start its command again. Starting a keeper costs as much as
// starting a small bot. For one thread.
class SpareKeepers {
public:
    struct Keeper {
        Program program;
        pid_t pid = 0;
        Descriptor control;  // Does not block. Closing it ends the keeper.
    };

    explicit SpareKeepers(std::size_t most) : most_(most) {}

    // Has it end what is left of its bot.
    void keep(Keeper keeper);

    // One that has finished doing so.
    std::optional<Keeper> take(const Program& program);

    void clear() { keepers_.clear(); }

    // Keeps none from now on.
    void close();

private:
    std::size_t most_;
    std::deque<Keeper> keepers_;  // Oldest first.
};

}  // namespace formic
