#include "server/tournament/matching.hpp"

#include <algorithm>

#include <boost/graph/adjacency_list.hpp>
#include <boost/graph/max_cardinality_matching.hpp>

namespace formic {
namespace {

using PlaceGraph = boost::adjacency_list<boost::vecS, boost::vecS, boost::undirectedS>;

constexpr auto unpaired = static_cast<std::size_t>(-1);  // Boost's null vertex.

PlaceGraph allowed_pairs(std::size_t places, const PairingCost& cost, unsigned tolerated, std::size_t reach) {
    PlaceGraph graph(places);
    for (std::size_t a = 0; a < places; ++a) {
        for (std::size_t b = a + 1; b < std::min(places, a + 1 + reach); ++b) {
            if (const auto price = cost(a, b); price && *price <= tolerated) boost::add_edge(a, b, graph);
        }
    }
    return graph;
}

// Pairs from the top down. Where that strands some, Edmonds' algorithm breaks pairs up to make room for them.
void pair_more(const PlaceGraph& graph, std::vector<std::size_t>& partners) {
    for (const auto edge : boost::make_iterator_range(boost::edges(graph))) {
        const auto a = boost::source(edge, graph);
        const auto b = boost::target(edge, graph);
        if (partners[a] != unpaired || partners[b] != unpaired) continue;
        partners[a] = b;
        partners[b] = a;
    }
    boost::edmonds_augmenting_path_finder finder(graph, partners.data(), boost::get(boost::vertex_index, graph));
    while (finder.augment_matching()) {
    }
    finder.get_current_matching(partners.data());
}

}  // namespace

std::vector<std::size_t> pair_neighbours(std::size_t places, const PairingCost& cost) {
    std::vector<std::size_t> partners(places, unpaired);
    for (unsigned tolerated = 0;; ++tolerated) {
        for (std::size_t reach = 2; reach < 2 * places; reach *= 2) {
            pair_more(allowed_pairs(places, cost, tolerated, reach), partners);
            if (std::ranges::find(partners, unpaired) == partners.end()) return partners;
        }
    }
}

}  // namespace formic
