#include "server/net/sockets.hpp"

#include <utility>

#include <boost/asio/connect.hpp>
#include <boost/asio/io_context.hpp>
#include <boost/asio/ip/tcp.hpp>

#include "common/error.hpp"

namespace formic {

using boost::asio::ip::tcp;

Listener listen_on(const std::string& address, std::uint16_t port) try {
    boost::asio::io_context context;
    tcp::acceptor acceptor(context, *tcp::resolver(context).resolve(address, std::to_string(port)).begin());
    acceptor.set_option(tcp::socket::keep_alive(true));  // Inherited, so that a peer that vanishes stops waiting.
    const std::uint16_t chosen = acceptor.local_endpoint().port();
    return {Descriptor(acceptor.release()), chosen};
} catch (const boost::system::system_error& error) {
    throw Error("cannot listen on {}:{}: {}", address, port, error.code().message());
}

Descriptor connect_to(const std::string& host, std::uint16_t port) try {
    boost::asio::io_context context;
    tcp::socket socket(context);
    boost::asio::connect(socket, tcp::resolver(context).resolve(host, std::to_string(port)));
    socket.set_option(tcp::socket::keep_alive(true));
    return Descriptor(socket.release());
} catch (const boost::system::system_error& error) {
    throw Error("cannot connect to {}:{}: {}", host, port, error.code().message());
}

}  // namespace formic
