#include "referee/random.hpp"

#include <boost/endian/conversion.hpp>
#include <sodium.h>

#include "common/error.hpp"

namespace formic {
namespace {

void require_sodium() {
    static const bool ready = sodium_init() >= 0;
    if (!ready) throw Error("cannot initialise libsodium");
}

}  // namespace

Random::Random(Seed seed, std::string_view purpose, std::uint64_t index) : index_(index) {
    require_sodium();
    std::array<unsigned char, crypto_generichash_KEYBYTES_MIN> secret{};
    boost::endian::store_little_u64(secret.data(), seed);
    crypto_generichash(key_.data(), key_.size(), reinterpret_cast<const unsigned char*>(purpose.data()), purpose.size(),
                       secret.data(), secret.size());
}

void Random::jump_to(std::uint64_t index) {
    index_ = index;
    next_block_ = 0;
    used_ = block_.size();
}

std::uint64_t Random::next() {
    if (used_ == block_.size()) {
        std::array<unsigned char, crypto_stream_chacha20_NONCEBYTES> nonce{};
        boost::endian::store_little_u64(nonce.data(), index_);
        block_.fill(0);
        crypto_stream_chacha20_xor_ic(block_.data(), block_.data(), block_.size(), nonce.data(), next_block_++,
                                      key_.data());
        used_ = 0;
    }
    const std::uint64_t draw = boost::endian::load_little_u64(&block_[used_]);
    used_ += sizeof draw;
    return draw;
}

std::uint64_t Random::below(std::uint64_t bound) {
    // Without the first 2^64 mod bound values, every remainder is equally likely.
    const std::uint64_t surplus = -bound % bound;
    std::uint64_t draw = next();
    while (draw < surplus) draw = next();
    return draw % bound;
}

Seed unguessable_seed() {
    require_sodium();
    Seed seed = 0;
    randombytes_buf(&seed, sizeof seed);
    return seed;
}

}  // namespace formic
