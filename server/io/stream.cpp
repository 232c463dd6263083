#include "server/io/stream.hpp"

#include <array>

#include <boost/asio/io_context.hpp>
#include <boost/asio/posix/stream_descriptor.hpp>

namespace formic {

// Shared with pending waits, which may outlive the stream.
struct Stream::State {
    using Watcher = boost::asio::posix::basic_stream_descriptor<EventLoop::executor_type>;

    Watcher watcher;

    static void watch(std::shared_ptr<State> state, Watcher::wait_type readiness, Handler handler) {
        Watcher& watcher = state->watcher;
        watcher.async_wait(
            readiness, [state = std::move(state), readiness, handler = std::move(handler)](auto) mutable {
                const bool wants_more = state->watcher.is_open() && handler() && state->watcher.is_open();
                if (wants_more) watch(std::move(state), readiness, std::move(handler));
            });
    }
};

Stream::Stream(EventLoop& loop, Descriptor descriptor)
    : state_(std::make_shared<State>(State{State::Watcher(loop, descriptor.get())})) {
    descriptor.release();
    state_->watcher.non_blocking(true);
}

Stream::~Stream() {
    boost::system::error_code ignored;
    state_->watcher.close(ignored);
}

void Stream::while_readable(Handler handler) { State::watch(state_, State::Watcher::wait_read, std::move(handler)); }

void Stream::while_writable(Handler handler) { State::watch(state_, State::Watcher::wait_write, std::move(handler)); }

std::optional<std::string_view> Stream::read() const {
    thread_local std::array<char, 64 * 1024> block;
    const ssize_t count = ::read(descriptor(), block.data(), block.size());
    if (count > 0) return std::string_view(block.data(), count);
    if (count < 0 && errno == EAGAIN) return std::string_view();
    return std::nullopt;
}

std::optional<std::size_t> Stream::write(std::string_view bytes) const {
    const ssize_t count = ::write(descriptor(), bytes.data(), bytes.size());
    if (count >= 0) return count;
    if (errno == EAGAIN) return 0;
    return std::nullopt;
}

int Stream::descriptor() const { return state_->watcher.native_handle(); }

Descriptor Stream::release() { return Descriptor(state_->watcher.release()); }

}  // namespace formic
