#include "server/submit/cache_entry.hpp"

#include <cstring>

#include <fcntl.h>
#include <sys/file.h>

#include "common/descriptor.hpp"
#include "common/error.hpp"

namespace formic {
namespace {

// The kernel lets go of the lock however its holder ends.
Descriptor lock_folder(const std::filesystem::path& folder) {
    Descriptor lock(::open(folder.c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC));
    if (!lock || TEMP_FAILURE_RETRY(::flock(lock.get(), LOCK_EX)) != 0) {
        throw Error("cannot lock {}: {}", folder.string(), std::strerror(errno));
    }
    return lock;
}

}  // namespace

CacheEntry::CacheEntry(const std::filesystem::path& data_folder, std::string_view shelf, const std::string& hash)
    : cache_(data_folder / "bots"), home_(cache_ / shelf / hash) {
    if (hash.size() != 64 || hash.find_first_not_of("0123456789abcdef") != std::string::npos) {
        throw Error("'{}' is not the hash of a bot", hash);
    }
}

void CacheEntry::ensure(const std::function<void(const std::filesystem::path&)>& fill) const {
    if (is_ready()) return;
    if (create_directories(cache_.parent_path())) permissions(cache_.parent_path(), std::filesystem::perms::owner_all);
    create_directories(home_);
    // The files must be open to the sandbox's user, so this is what keeps the host's other users out.
    permissions(cache_, std::filesystem::perms::owner_all);
    const Descriptor lock = lock_folder(home_);
    if (is_ready()) return;
    const auto partial = home_ / "partial";
    remove_all(partial);
    fill(partial);
    rename(partial, folder());
}

void CacheEntry::discard() const {
    if (!is_ready()) return;
    const Descriptor lock = lock_folder(home_);
    if (is_ready()) rename(folder(), home_ / "partial");
    remove_all(home_ / "partial");
}

}  // namespace formic
