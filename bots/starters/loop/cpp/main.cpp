// A loop bot. Its answers go to std::cout, so print anything else to std::cerr.
//
// It marks cells as inside the loop, and hands in their outline, which never has a loose end.
// To do better: count crossings, extra loops and given walls too; cool down slowly; or deduce instead of trying.

#include <array>
#include <cmath>
#include <iostream>
#include <map>
#include <random>
#include <set>
#include <sstream>
#include <string>
#include <vector>

constexpr int flips_per_round = 1000;

struct Cell {
    int x = 0;
    int y = 0;
    auto operator<=>(const Cell&) const = default;
};

struct Puzzle {
    int width = 0;
    int height = 0;
    std::map<Cell, int> clues;
    std::vector<std::string> given;
};

using Inside = std::set<Cell>;

std::array<Cell, 4> neighbours(Cell cell) {
    return {{{cell.x, cell.y - 1}, {cell.x + 1, cell.y}, {cell.x, cell.y + 1}, {cell.x - 1, cell.y}}};
}

// By how many walls a cell's clue is missed.
int errors_at(Cell cell, const Puzzle& puzzle, const Inside& inside) {
    if (!puzzle.clues.contains(cell)) return 0;
    int walls = 0;
    for (const Cell other : neighbours(cell)) walls += inside.contains(cell) != inside.contains(other);
    return std::abs(walls - puzzle.clues.at(cell));
}

int errors_near(Cell cell, const Puzzle& puzzle, const Inside& inside) {
    int errors = errors_at(cell, puzzle, inside);
    for (const Cell other : neighbours(cell)) errors += errors_at(other, puzzle, inside);
    return errors;
}

void flip(Cell cell, Inside& inside) {
    if (inside.erase(cell) == 0) inside.insert(cell);
}

// The strategy: flip cells at random, and take back the flips that do harm, but for a few.
void improve(const Puzzle& puzzle, Inside& inside, std::mt19937& luck) {
    for (int flips = 0; flips < flips_per_round; ++flips) {
        const Cell cell{static_cast<int>(luck() % puzzle.width), static_cast<int>(luck() % puzzle.height)};
        const int before = errors_near(cell, puzzle, inside);
        flip(cell, inside);
        const int harm = errors_near(cell, puzzle, inside) - before;
        if (std::uniform_real_distribution<>()(luck) > std::pow(0.1, harm)) flip(cell, inside);
    }
}

void print_outline(const Inside& inside) {
    for (const auto& [x, y] : inside) {
        if (!inside.contains({x, y - 1})) std::cout << " H" << x << ',' << y;
        if (!inside.contains({x + 1, y})) std::cout << " V" << x + 1 << ',' << y;
        if (!inside.contains({x, y + 1})) std::cout << " H" << x << ',' << y + 1;
        if (!inside.contains({x - 1, y})) std::cout << " V" << x << ',' << y;
    }
}

int main() {
    std::ios::sync_with_stdio(false);
    Puzzle puzzle;
    Inside inside;
    std::mt19937 luck;
    for (std::string line; std::getline(std::cin, line);) {
        std::istringstream words(line);
        std::string verb;
        words >> verb;
        if (verb == "GAME") {
            std::string skipped;
            unsigned bot_seed = 0;
            puzzle = {};
            inside.clear();
            words >> skipped >> skipped >> puzzle.width >> puzzle.height >> skipped >> skipped >> bot_seed;
            luck.seed(bot_seed);
        } else if (verb == "CLUE") {
            Cell cell;
            words >> cell.x >> cell.y;
            words >> puzzle.clues[cell];
        } else if (verb == "GIVEN") {
            words >> puzzle.given.emplace_back();
        } else if (verb == "GO") {
            improve(puzzle, inside, luck);
            std::cout << "WALLS";
            print_outline(inside);
            std::cout << '\n' << std::flush;
        }
    }
}
