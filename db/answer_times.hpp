#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <chrono>
#include <cstdint>
#include <string>
#include <string_view>

namespace formic {

// How long a bot took to answer, as a histogram with eight buckets for each doubling of the time.
class AnswerTimes {
public:
    void add(std::chrono::microseconds time) {
        const std::uint64_t micros = std::max<std::int64_t>(time.count(), 0);
        ++counts_[bucket_of(micros)];
        worst_ = std::max(worst_, micros);
    }

    void merge(const AnswerTimes& other);

    std::int64_t count() const;

    // Quantiles are within 7% of the truth, and the worst is exact. All are zero if there was no answer.
    std::chrono::microseconds quantile(double share) const;
    std::chrono::microseconds median() const { return quantile(0.5); }
    std::chrono::microseconds p99() const { return quantile(0.99); }
    std::chrono::microseconds worst() const { return std::chrono::microseconds(worst_); }

    // As binary data. from_bytes() throws Error if it is damaged.
    std::string to_bytes() const;
    static AnswerTimes from_bytes(std::string_view bytes);

    bool operator==(const AnswerTimes&) const = default;

private:
    static constexpr std::size_t buckets = 224;  // The last one starts at 17 minutes.

    static constexpr std::size_t bucket_of(std::uint64_t micros) {
        const std::size_t shift = std::bit_width(micros | 8) - 4;
        return std::min<std::size_t>(8 * shift + (micros >> shift), buckets - 1);
    }

    std::size_t buckets_used() const { return bucket_of(worst_) + 1; }

    std::array<std::uint64_t, buckets> counts_{};
    std::uint64_t worst_ = 0;
};

}  // namespace formic
