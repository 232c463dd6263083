#include <zstd.h>

#include "common/error.hpp"
#include "referee/replay.hpp"

namespace formic {
namespace {

constexpr std::size_t largest_replay = std::size_t{1} << 30;

// Level 6 stores orders a fifth smaller than level 1, but would hold up a match thread on a very long replay.
int compression_level(std::size_t size) { return size < 256 * 1024 ? 6 : 1; }

}  // namespace

std::string compress_replay(std::string_view bytes) {
    // Making a context costs more than compressing a short match.
    thread_local const std::unique_ptr<ZSTD_CCtx, decltype(&ZSTD_freeCCtx)> context(ZSTD_createCCtx(), ZSTD_freeCCtx);
    std::string compressed(ZSTD_compressBound(bytes.size()), '\0');
    const std::size_t size = ZSTD_compressCCtx(context.get(), compressed.data(), compressed.size(), bytes.data(),
                                               bytes.size(), compression_level(bytes.size()));
    if (ZSTD_isError(size) != 0) throw Error("cannot compress a replay: {}", ZSTD_getErrorName(size));
    compressed.resize(size);
    return compressed;
}

std::string decompress_replay(std::string_view compressed) {
    // In pieces, so that memory follows the real content rather than the size that a damaged header claims.
    const std::unique_ptr<ZSTD_DCtx, decltype(&ZSTD_freeDCtx)> context(ZSTD_createDCtx(), ZSTD_freeDCtx);
    ZSTD_inBuffer input{compressed.data(), compressed.size(), 0};
    std::string bytes;
    std::size_t filled = 0;
    while (bytes.size() < largest_replay) {
        bytes.resize(std::max<std::size_t>(2 * bytes.size(), 32 * 1024));
        ZSTD_outBuffer output{bytes.data(), bytes.size(), filled};
        const std::size_t missing = ZSTD_decompressStream(context.get(), &output, &input);
        if (ZSTD_isError(missing) != 0) throw Error("the replay is damaged: {}", ZSTD_getErrorName(missing));
        filled = output.pos;
        if (missing == 0) return bytes.erase(filled);
        if (filled < bytes.size()) throw Error("the replay is damaged: it ends too early");
    }
    throw Error("the replay is larger than {} MB", largest_replay >> 20);
}

}  // namespace formic
