#pragma once

#include "common/descriptor.hpp"

namespace formic {

// The sandbox's seccomp program, as a file to be read once. Throws Error.
Descriptor open_syscall_filter();

}  // namespace formic
