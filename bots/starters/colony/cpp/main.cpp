// A colony bot. Its answers go to std::cout, so print anything else to std::cerr.
//
// To do better: remember fruit and water, find paths around water, send each ant to another fruit, ambush carriers.

#include <algorithm>
#include <array>
#include <iostream>
#include <set>
#include <sstream>
#include <string>
#include <vector>

struct Cell {
    int x = 0;
    int y = 0;
    auto operator<=>(const Cell&) const = default;
};

struct Step {
    const char* direction;
    int dx;
    int dy;
};

constexpr std::array<Step, 8> steps{
    {{"N", 0, -1}, {"NE", 1, -1}, {"E", 1, 0}, {"SE", 1, 1}, {"S", 0, 1}, {"SW", -1, 1}, {"W", -1, 0}, {"NW", -1, -1}}};

struct Ant {
    int number = 0;
    Cell cell;
    bool carrying = false;
};

struct Board {
    int width = 0;
    int height = 0;
    std::vector<Cell> nest;
};

// What the ants see in one round.
struct View {
    int round = 0;
    std::vector<Ant> ants;
    std::vector<Cell> fruit;
    std::set<Cell> taken;
};

int squared_distance(Cell a, Cell b) { return (a.x - b.x) * (a.x - b.x) + (a.y - b.y) * (a.y - b.y); }

// The strategy: carry fruit home, walk to fruit in sight, or else scout a place that changes now and then.
Cell goal_of(const Ant& ant, const Board& board, const View& view) {
    const std::vector<Cell>& places = ant.carrying ? board.nest : view.fruit;
    if (!places.empty()) return std::ranges::min(places, {}, [&](Cell at) { return squared_distance(at, ant.cell); });
    const int trip = ant.number + view.round / 12 * 3;
    return {trip * 7 % board.width, trip * 5 % board.height};
}

// The order that takes an ant to the free cell nearest its goal; empty if there is none.
std::string step(const Ant& ant, const Board& board, View& view) {
    const Cell goal = goal_of(ant, board, view);
    std::string order;
    Cell best = ant.cell;
    for (const auto& [direction, dx, dy] : steps) {
        const Cell cell{ant.cell.x + dx, ant.cell.y + dy};
        const bool inside = cell.x >= 0 && cell.x < board.width && cell.y >= 0 && cell.y < board.height;
        if (!inside || view.taken.contains(cell)) continue;
        if (order.empty() || squared_distance(cell, goal) < squared_distance(best, goal)) {
            best = cell;
            order = ' ' + std::to_string(ant.number) + ':' + direction;
        }
    }
    view.taken.insert(best);
    return order;
}

Cell read_cell(std::istream& words) {
    Cell cell;
    words >> cell.x >> cell.y;
    return cell;
}

int main() {
    std::ios::sync_with_stdio(false);
    Board board;
    View view;
    for (std::string line; std::getline(std::cin, line);) {
        std::istringstream words(line);
        std::string verb;
        words >> verb;
        if (verb == "GAME") {
            std::string game;
            int colonies = 0;
            board = {};
            words >> game >> colonies >> board.width >> board.height;
        } else if (verb == "NEST") {
            board.nest.push_back(read_cell(words));
        } else if (verb == "ROUND") {
            view = {};
            words >> view.round;
        } else if (verb == "ANT") {
            Ant& ant = view.ants.emplace_back();
            words >> ant.number >> ant.cell.x >> ant.cell.y >> ant.carrying;
            view.taken.insert(ant.cell);
        } else if (verb == "FRUIT") {
            view.fruit.push_back(read_cell(words));
            view.taken.insert(view.fruit.back());
        } else if (verb == "WATER" || verb == "RIVAL" || verb == "RIVAL_NEST") {
            view.taken.insert(read_cell(words));
        } else if (verb == "GO") {
            std::cout << "MOVE";
            for (const Ant& ant : view.ants) std::cout << step(ant, board, view);
            std::cout << '\n' << std::flush;
        }
    }
}
