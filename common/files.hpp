#pragma once

#include <filesystem>
#include <string>
#include <string_view>

namespace formic {

// Throws Error, naming the file, if it cannot be read or holds more than `max_bytes`.
std::string read_file(const std::filesystem::path& path, std::size_t max_bytes);

// Creates or replaces the file; `mode` applies to a new one. Throws Error.
void write_file(const std::filesystem::path& path, std::string_view content, unsigned mode = 0644);

// A new, private folder that is removed with all it holds.
class TemporaryFolder {
public:
    explicit TemporaryFolder(const std::filesystem::path& parent = std::filesystem::temp_directory_path());
    TemporaryFolder(const TemporaryFolder&) = delete;
    TemporaryFolder& operator=(const TemporaryFolder&) = delete;
    ~TemporaryFolder();

    const std::filesystem::path& path() const { return path_; }

private:
    std::filesystem::path path_;
};

}  // namespace formic
