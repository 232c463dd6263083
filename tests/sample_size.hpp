#pragma once

namespace formic {

// Unoptimised code, as under the sanitizers, is tens of times slower.
#ifdef __OPTIMIZE__
inline constexpr bool is_optimised = true;
#else
inline constexpr bool is_optimised = false;
#endif

// How many cases a heavy test runs.
constexpr int sample_size(int optimised, int otherwise) { return is_optimised ? optimised : otherwise; }

}  // namespace formic
