// Coins: seats take turns to take the coin at either end of a row, and the richest wins.
// A bot is sent the row as one line of numbers, and answers LEFT or RIGHT.

#include <deque>
#include <iostream>
#include <map>
#include <random>
#include <sstream>
#include <string>
#include <vector>

// Reading std::cin flushes std::cout first.
std::string ask(std::size_t seat, const std::deque<int>& coins) {
    std::cout << "###Frame";
    for (const int coin : coins) std::cout << " (" << coin << ')';
    std::cout << "\n###Input " << seat << '\n';
    for (std::size_t at = 0; at < coins.size(); ++at) std::cout << (at > 0 ? " " : "") << coins[at];
    std::cout << "\n###Output " << seat << " 1\n";
    std::string answer;
    std::getline(std::cin, answer);
    return answer;
}

// Plays one match, and returns each seat's score.
std::vector<int> play(std::size_t seats, std::mt19937& random) {
    std::deque<int> coins(6 * seats);
    for (int& coin : coins) coin = 1 + static_cast<int>(random() % 9);
    std::vector<int> scores(seats);
    for (std::size_t seat = 0; !coins.empty(); seat = (seat + 1) % seats) {
        const std::string answer = ask(seat, coins);
        if (answer != "LEFT" && answer != "RIGHT") {
            scores[seat] = -1;
            std::cout << "###Error " << seat << " the answer must be LEFT or RIGHT\n###Score " << seat << " -1\n";
            return scores;
        }
        const auto taken = answer == "LEFT" ? coins.begin() : coins.end() - 1;
        scores[seat] += *taken;
        coins.erase(taken);
        std::cout << "###Score " << seat << ' ' << scores[seat] << '\n';
    }
    std::cout << "###Frame No coins are left.\n";
    return scores;
}

// The seats, best first. Those that tie make one word.
void announce_ranking(const std::vector<int>& scores) {
    std::map<int, std::string, std::greater<>> levels;
    for (std::size_t seat = 0; seat < scores.size(); ++seat) levels[scores[seat]] += std::to_string(seat);
    std::cout << "###End";
    for (const auto& [score, seats] : levels) std::cout << ' ' << seats;
    std::cout << '\n';
}

int main() {
    std::mt19937 random(std::random_device{}());
    for (std::string line; std::getline(std::cin, line);) {
        std::string verb;
        std::size_t number = 0;
        std::istringstream(line) >> verb >> number;
        if (verb == "###Seed") random.seed(number);
        if (verb == "###Start") announce_ranking(play(number, random));
    }
}
