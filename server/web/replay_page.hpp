#pragma once

#include <string>

#include "server/results/results.hpp"

namespace formic {

// One HTML file with the viewer and a match in it. It is made to be passed on, so it holds only what the public may
// see. Throws Error unless the match is finished and on show.
std::string replay_page(Results& results, MatchId id);

}  // namespace formic
