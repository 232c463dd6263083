#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <string_view>

#include "common/descriptor.hpp"
#include "server/io/event_loop.hpp"

namespace formic {

// A pipe or socket that never blocks. The loop only says when it is ready; reading stays with the owner, who can
// therefore drain it at a deadline with no data stuck in a cancelled operation.
class Stream {
public:
    // Called whenever the stream is ready, for as long as it returns true. It may destroy the stream.
    using Handler = std::function<bool()>;

    Stream(EventLoop& loop, Descriptor descriptor);
    Stream(const Stream&) = delete;
    Stream& operator=(const Stream&) = delete;
    ~Stream();

    void while_readable(Handler handler);
    void while_writable(Handler handler);

    // What has arrived, perhaps nothing, valid until this thread's next read; or no value once the stream has ended.
    std::optional<std::string_view> read() const;

    // How much was taken; or no value if the other end is gone.
    std::optional<std::size_t> write(std::string_view bytes) const;

    int descriptor() const;

    // Stops watching, and gives the descriptor back.
    Descriptor release();

private:
    struct State;
    std::shared_ptr<State> state_;
};

}  // namespace formic
