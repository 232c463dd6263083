#pragma once

#include <cstdint>
#include <cstdlib>
#include <string_view>

namespace formic {

// Each fuzzer defines this.
void fuzz(std::string_view input);

inline void expect(bool holds) {
    if (!holds) std::abort();
}

}  // namespace formic

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer's name
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    formic::fuzz({reinterpret_cast<const char*>(data), size});
    return 0;
}
