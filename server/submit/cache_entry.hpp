#pragma once

#include <filesystem>
#include <functional>
#include <string>

namespace formic {

// A folder under the data folder that is filled once, and appears whole or not at all.
class CacheEntry {
public:
    // Throws Error unless `hash` is one.
    CacheEntry(const std::filesystem::path& data_folder, std::string_view shelf, const std::string& hash);

    std::filesystem::path folder() const { return home_ / "ready"; }
    bool is_ready() const { return exists(folder()); }

    // Unless the entry is ready, has `fill` create the folder that it is given. Others wait meanwhile.
    void ensure(const std::function<void(const std::filesystem::path&)>& fill) const;

    void discard() const;

private:
    std::filesystem::path cache_;
    std::filesystem::path home_;
};

}  // namespace formic
