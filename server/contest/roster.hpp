#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace formic {

inline constexpr std::size_t max_roster_bytes = 1024 * 1024;

// Someone who is to get an account.
struct Invitee {
    std::string name;
    std::string email;

    bool operator==(const Invitee&) const = default;
};

struct RosterFormat {
    std::string encoding;  // Empty for UTF-8, or UTF-16 with a byte order mark.
    std::string column;    // The heading over the names; empty for a usual one.
};

// The people in a CSV file as a spreadsheet saves it. Throws UsageError, naming the row.
std::vector<Invitee> read_roster(std::string_view bytes, const RosterFormat& format = {});

// A person's name with its blanks tidied. Throws UsageError unless it is 1 to 100 bytes of printable UTF-8.
std::string contestant_name(std::string_view given);

}  // namespace formic
