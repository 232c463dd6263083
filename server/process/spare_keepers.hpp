#pragma once

#include <algorithm>
#include <deque>
#include <optional>

#include <sys/types.h>

#include "common/descriptor.hpp"
#include "server/process/program.hpp"

namespace formic {

// Keepers of typed commands that have ended, each ready to start its command again. Starting a keeper costs as much as
// starting a small bot. For one thread.
class SpareKeepers {
public:
    struct Keeper {
        Program program;
        pid_t pid = 0;
        Descriptor control;  // Closing it ends the keeper.
    };

    explicit SpareKeepers(std::size_t most) : most_(most) {}

    std::optional<Keeper> take(const Program& program) {
        const auto found = std::ranges::find(keepers_, program, &Keeper::program);
        if (found == keepers_.end()) return std::nullopt;
        Keeper keeper = std::move(*found);
        keepers_.erase(found);
        return keeper;
    }

    void keep(Keeper keeper) {
        keepers_.push_back(std::move(keeper));
        if (keepers_.size() > most_) keepers_.pop_front();
    }

    void clear() { keepers_.clear(); }

    // Keeps none from now on.
    void close() {
        most_ = 0;
        clear();
    }

private:
    std::size_t most_;
    std::deque<Keeper> keepers_;  // Oldest first.
};

}  // namespace formic
