#pragma once

#include <memory>

#include "server/cli/data_option.hpp"
#include "server/cli/server_option.hpp"
#include "server/results/results.hpp"

namespace formic {

// Where a reading command gets its results.
class ResultsOption {
public:
    void add_to(Command command);
    std::unique_ptr<Results> open() const;

private:
    DataOption data_;
    ServerOption server_;
};

}  // namespace formic
