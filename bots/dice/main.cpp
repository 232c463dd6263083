#include "bots/dice/house.hpp"

int main(int argc, char** argv) { return formic::house_main(formic::dice::house_bots(), argc, argv); }
