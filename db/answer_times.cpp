#include "db/answer_times.hpp"

#include <cmath>
#include <numeric>
#include <utility>

#include "common/error.hpp"
#include "common/varint.hpp"

namespace formic {
namespace {

std::uint64_t middle_of_bucket(std::size_t bucket) {
    const std::size_t shift = std::max<std::size_t>(bucket / 8, 1) - 1;
    return ((2 * (bucket - 8 * shift) + 1) << shift) / 2;
}

}  // namespace

void AnswerTimes::merge(const AnswerTimes& other) {
    const std::size_t used = other.buckets_used();
    for (std::size_t bucket = 0; bucket < used; ++bucket) counts_[bucket] += other.counts_[bucket];
    worst_ = std::max(worst_, other.worst_);
}

std::int64_t AnswerTimes::count() const {
    return static_cast<std::int64_t>(std::reduce(counts_.begin(), counts_.begin() + buckets_used()));
}

std::chrono::microseconds AnswerTimes::quantile(double share) const {
    const std::int64_t answers = count();
    const auto place = static_cast<std::int64_t>(std::ceil(share * static_cast<double>(answers)));
    if (place >= answers) return worst();
    std::size_t bucket = 0;
    for (std::uint64_t seen = counts_[0]; std::cmp_less(seen, place);) seen += counts_[++bucket];
    return std::chrono::microseconds(std::min(middle_of_bucket(bucket), worst_));
}

// The worst time, then the counts up to its bucket.
std::string AnswerTimes::to_bytes() const {
    std::string bytes;
    put_varint(bytes, worst_);
    for (std::size_t bucket = 0; bucket < buckets_used(); ++bucket) put_varint(bytes, counts_[bucket]);
    return bytes;
}

AnswerTimes AnswerTimes::from_bytes(std::string_view bytes) {
    const auto take = [&bytes] {
        const auto number = take_varint(bytes);
        if (!number || *number >> 54 != 0) throw Error("the answer times are damaged");
        return *number;
    };
    AnswerTimes times;
    times.worst_ = take();
    for (std::size_t bucket = 0; bucket < times.buckets_used(); ++bucket) times.counts_[bucket] = take();
    return times;
}

}  // namespace formic
