#pragma once

#include <cstdint>
#include <optional>

#include "common/error.hpp"

namespace formic {

// Who is asking. By default, the public.
struct Viewer {
    bool is_organiser = false;
    std::optional<std::int64_t> contestant;

    static Viewer organiser() { return {.is_organiser = true}; }

    // What a bot wrote is for its owner and the organiser.
    bool may_read_output_of(std::optional<std::int64_t> owner) const {
        return is_organiser || (owner && owner == contestant);
    }
};

// There is no such tournament, bot, match or seat.
class NotFound : public Error {
public:
    using Error::Error;
};

// It is not this viewer's to see.
class Forbidden : public Error {
public:
    using Error::Error;
};

// Nobody may see it yet.
class Withheld : public Error {
public:
    using Error::Error;
};

// It was deleted to save space.
class Gone : public Error {
public:
    using Error::Error;
};

}  // namespace formic
