#pragma once

#include "server/submit/bundle.hpp"

namespace formic {

// A zip, or a tar that is plain or compressed by gzip, bzip2, xz or zstd. The bytes must outlive it.
class ArchiveBundle : public Bundle {
public:
    explicit ArchiveBundle(std::string_view bytes);

    static bool recognises(std::string_view bytes);

    Listing list() const override;

private:
    FileSet read_plain_files(const Listing& wanted, FileLimits limits) const override;

    std::string_view bytes_;
    const char* name_encoding_;
};

// Equal files give equal bytes.
std::string write_zip(const FileSet& files);

}  // namespace formic
