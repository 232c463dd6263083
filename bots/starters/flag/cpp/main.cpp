// A flag bot. Its answers go to std::cout, so print anything else to std::cerr.
//
// To do better: follow your footprints home, use your double actions (AGAIN), keep track of where you are and draw a
// map.

#include <array>
#include <iostream>
#include <random>
#include <sstream>
#include <string>

struct Tile {
    bool blocked = false;
    bool goal = false;
    int footprint = 0;
};

// What the robot senses. Tile 0 is straight ahead, and 1 to 5 follow clockwise.
struct View {
    bool goal_is_ahead = false;
    std::array<Tile, 18> tiles;
};

// The neighbouring tile through which to get to a tile.
int direction_of(int tile) { return tile < 6 ? tile : (tile - 6) / 2; }

// The strategy: head for a goal in sight, or else drift towards it. Chance keeps the robot out of limit cycles.
std::string decide(const View& view, std::mt19937& luck) {
    for (int tile = 0; tile < 18; ++tile) {
        const int direction = direction_of(tile);
        if (!view.tiles[tile].goal || view.tiles[direction].blocked) continue;
        return direction == 0 ? "STEP" : direction <= 3 ? "RIGHT" : "LEFT";
    }
    const std::string rotation = luck() % 2 == 0 ? "LEFT" : "RIGHT";
    const bool steps = !view.tiles[0].blocked && (view.goal_is_ahead || luck() % 10 < 3);
    return !steps ? rotation : luck() % 3 == 0 ? "STEP " + rotation : "STEP";
}

int main() {
    std::ios::sync_with_stdio(false);
    View view;
    std::mt19937 luck;
    for (std::string line; std::getline(std::cin, line);) {
        std::istringstream words(line);
        std::string verb;
        words >> verb;
        if (verb == "GAME") {
            std::string skipped;
            unsigned bot_seed = 0;
            words >> skipped >> skipped >> skipped >> skipped >> skipped >> skipped >> bot_seed;
            luck.seed(bot_seed);
        } else if (verb == "TURN") {
            int turn = 0;
            bool succeeded = false;
            words >> turn >> succeeded >> view.goal_is_ahead;
        } else if (verb == "BLOCKED") {
            for (Tile& tile : view.tiles) words >> tile.blocked;
        } else if (verb == "GOAL") {
            for (Tile& tile : view.tiles) words >> tile.goal;
        } else if (verb == "FOOTPRINT") {
            for (Tile& tile : view.tiles) words >> tile.footprint;
        } else if (verb == "GO") {
            std::cout << "MOVE " << decide(view, luck) << '\n' << std::flush;
        }
    }
}
