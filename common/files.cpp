#include "common/files.hpp"

#include <array>
#include <cstdlib>
#include <cstring>

#include <fcntl.h>

#include "common/descriptor.hpp"
#include "common/error.hpp"

namespace formic {
namespace {

Error file_error(std::string_view action, const std::filesystem::path& path) {
    return Error("cannot {} {}: {}", action, path.string(), std::strerror(errno));
}

}  // namespace

std::string read_file(const std::filesystem::path& path, std::size_t max_bytes) {
    const Descriptor file(::open(path.c_str(), O_RDONLY | O_CLOEXEC));
    if (!file) throw file_error("read", path);
    std::string content;
    std::array<char, 64 * 1024> block;
    while (const ssize_t count = ::read(file.get(), block.data(), block.size())) {
        if (count < 0) throw file_error("read", path);
        content.append(block.data(), count);
        if (content.size() > max_bytes) throw Error("{} is over the limit of {} bytes", path.string(), max_bytes);
    }
    return content;
}

void write_file(const std::filesystem::path& path, std::string_view content, unsigned mode) {
    const Descriptor file(::open(path.c_str(), O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, mode));
    if (!file) throw file_error("write", path);
    while (!content.empty()) {
        const ssize_t count = ::write(file.get(), content.data(), content.size());
        if (count < 0) throw file_error("write", path);
        content.remove_prefix(count);
    }
}

TemporaryFolder::TemporaryFolder(const std::filesystem::path& parent) {
    std::string name = parent / "formic-XXXXXX";
    if (::mkdtemp(name.data()) == nullptr) throw file_error("create a folder in", parent);
    path_ = name;
}

TemporaryFolder::~TemporaryFolder() {
    std::error_code ignored;
    std::filesystem::remove_all(path_, ignored);
}

}  // namespace formic
