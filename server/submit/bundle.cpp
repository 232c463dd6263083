#include "server/submit/bundle.hpp"

#include <algorithm>
#include <climits>

#include "common/error.hpp"
#include "common/files.hpp"
#include "common/text.hpp"

namespace formic {
namespace {

constexpr std::size_t max_path_bytes = 1024;

void require_storable(const BundleEntry& entry) {
    const std::string& path = entry.path;
    if (!entry.is_plain_file) {
        throw Error("{} is a link or a special file; a bot may hold only plain files and folders", printable(path));
    }
    if (printable(path) != path || path.find_first_of("\n\t\\") != std::string::npos) {
        throw Error("the name '{}' has a backslash or a control character, or is not UTF-8", printable(path));
    }
    for (const auto& part : std::filesystem::path(path)) {
        if (part.native().size() > NAME_MAX) throw Error("the name '{}' is too long", part.string());
    }
}

// The file or folder at the top that weighs most.
template <typename Weigh>
std::string heaviest_part(const Listing& listing, Weigh weigh) {
    std::map<std::string, std::uint64_t> weights;
    for (const BundleEntry& entry : listing) weights[entry.path.substr(0, entry.path.find('/'))] += weigh(entry);
    return printable(std::ranges::max_element(weights, {}, [](const auto& part) { return part.second; })->first);
}

void require_within(const Listing& listing, FileLimits limits) {
    if (listing.size() > limits.count) {
        throw Error("{} files are over the limit of {}; the largest part is {}", listing.size(), limits.count,
                    heaviest_part(listing, [](const BundleEntry&) { return 1; }));
    }
    std::uint64_t bytes = 0;
    for (const BundleEntry& entry : listing) bytes += entry.size;
    if (bytes > limits.megabytes * megabyte) {
        throw Error("the files are over the limit of {} MB; the largest part is {}", limits.megabytes,
                    heaviest_part(listing, [](const BundleEntry& entry) { return entry.size; }));
    }
}

void require_a_tree(const FileSet& files) {
    for (const auto& [path, content] : files) {
        const auto below = files.lower_bound(path + '/');
        if (below != files.end() && below->first.starts_with(path + '/')) {
            throw Error("{} is both a file and a folder", path);
        }
    }
}

}  // namespace

FileSet Bundle::read(const Listing& wanted, FileLimits limits) const {
    require_within(wanted, limits);
    std::ranges::for_each(wanted, require_storable);
    FileSet files = read_plain_files(wanted, limits);
    require_a_tree(files);
    return files;
}

Listing FolderBundle::list() const {
    Listing listing;
    std::size_t seen = 0;
    for (const auto& entry : std::filesystem::recursive_directory_iterator(folder_)) {
        if (++seen > listing_limits.count) throw Error("it holds over {} files and folders", listing_limits.count);
        const auto status = entry.symlink_status();
        if (is_directory(status)) continue;
        const bool plain = is_regular_file(status);
        listing.push_back({entry.path().lexically_relative(folder_), plain ? entry.file_size() : 0, plain});
    }
    return listing;
}

FileSet FolderBundle::read_plain_files(const Listing& wanted, FileLimits /*limits*/) const {
    FileSet files;
    for (const BundleEntry& entry : wanted) files[entry.path] = read_file(folder_ / entry.path, entry.size);
    return files;
}

std::string inner_path(std::string_view written) {
    if (written.size() > max_path_bytes) throw Error("a path is over the limit of {} bytes", max_path_bytes);
    std::string slashed(written);
    std::ranges::replace(slashed, '\\', '/');
    if (slashed.starts_with('/') || matches_glob(slashed, "[a-z]:/*")) {
        throw Error("the absolute path {} leaves the bot's folder", printable(written));
    }
    std::filesystem::path path;
    for (const auto& part : std::filesystem::path(slashed)) {
        if (part == "..") throw Error("the path {} leaves the bot's folder", printable(written));
        if (part != "." && !part.empty()) path /= part;
    }
    return path;
}

}  // namespace formic
