// A dice bot. Its answers go to std::cout, so print anything else to std::cerr.

#include <iostream>
#include <sstream>
#include <string>

struct Points {
    int saved = 0;
    int unsaved = 0;
    int theirs = 0;
};

// The strategy. Try taking more risk when the opponent is close to winning.
bool should_roll(const Points& points) { return points.unsaved < 17; }

int main() {
    int saved = 0;
    for (std::string line; std::getline(std::cin, line);) {
        std::istringstream words(line);
        std::string verb;
        int mine = 0;
        int theirs = 0;
        words >> verb >> mine >> theirs;
        if (verb == "TURN") {
            const bool rolls = should_roll({saved, mine - saved, theirs});
            if (!rolls) saved = mine;
            std::cout << (rolls ? "ROLL\n" : "SAVE\n") << std::flush;
        } else if (verb == "WIN" || verb == "DEF") {
            saved = 0;
        }
    }
}
