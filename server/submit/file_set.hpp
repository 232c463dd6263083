#pragma once

#include <map>
#include <string>

namespace formic {

// The content of each file, by its relative path with forward slashes.
using FileSet = std::map<std::string, std::string, std::less<>>;

inline constexpr std::size_t megabyte = 1024 * 1024;

struct FileLimits {
    std::size_t count = 0;
    std::size_t megabytes = 0;  // Of all files together.
};

}  // namespace formic
