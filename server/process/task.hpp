#pragma once

#include <chrono>
#include <functional>
#include <stop_token>
#include <string>

#include "server/process/program.hpp"

namespace formic {

// Someone who waits for a task.
struct TaskWatcher {
    std::function<void(std::string_view)> on_errors;  // Gets TaskResult::errors in whole lines, the start as it comes.
    std::stop_token stop;
};

// A program that runs once to its end with no input, such as a build.
struct Task {
    Program program;
    ResourceLimits limits;
    std::chrono::milliseconds time_limit{};
    std::size_t max_output_bytes = 0;
    TaskWatcher watcher;
};

struct TaskResult {
    std::string failure;  // Empty on success; else like "exited with code 2" or "used more than 512 MB of memory".
    std::string output;   // All of stdout.
    std::string errors;   // The start and end of stderr.
};

// Blocks until the task's whole tree is gone. Throws Error if the host cannot run it, or on a request to stop.
TaskResult run_task(const Task& task);

}  // namespace formic
