// A bot for Coins. Its answers go to std::cout, so print anything else to std::cerr.

#include <iostream>
#include <sstream>
#include <string>
#include <vector>

int main() {
    for (std::string line; std::getline(std::cin, line);) {
        std::istringstream words(line);
        std::vector<int> coins;
        for (int coin = 0; words >> coin;) coins.push_back(coin);
        std::cout << (coins.front() >= coins.back() ? "LEFT\n" : "RIGHT\n") << std::flush;
    }
}
