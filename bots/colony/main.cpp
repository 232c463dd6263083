#include "bots/colony/house.hpp"

int main(int argc, char** argv) { return formic::house_main(formic::colony::house_bots(), argc, argv); }
