#pragma once

#include <cstdint>
#include <vector>

#include "server/submit/file_set.hpp"

namespace formic {

// Anything in a bundle but a folder.
struct BundleEntry {
    std::string path;        // Relative, with forward slashes, and without "." or "..".
    std::uint64_t size = 0;  // As claimed.
    bool is_plain_file = true;
};

using Listing = std::vector<BundleEntry>;

// Files that came from a stranger: a folder or an archive. They are listed first, so that only those wanted are read.
class Bundle {
public:
    virtual ~Bundle() = default;

    // Throws Error for an entry that leaves the bundle, or far too many.
    virtual Listing list() const = 0;

    // Throws Error for a link, a name that cannot be stored, or a limit passed.
    FileSet read(const Listing& wanted, FileLimits limits) const;

protected:
    // The most that a bundle may hold, counting what is never read.
    static constexpr FileLimits listing_limits{.count = 100'000, .megabytes = 1024};

    virtual FileSet read_plain_files(const Listing& wanted, FileLimits limits) const = 0;
};

class FolderBundle : public Bundle {
public:
    explicit FolderBundle(std::filesystem::path folder) : folder_(std::move(folder)) {}

    Listing list() const override;

private:
    FileSet read_plain_files(const Listing& wanted, FileLimits limits) const override;

    std::filesystem::path folder_;
};

// A path as some system wrote it, in the form of BundleEntry::path. Throws Error if it leaves its folder.
std::string inner_path(std::string_view written);

}  // namespace formic
