#include "bots/flag/house.hpp"

int main(int argc, char** argv) { return formic::house_main(formic::flag::house_bots(), argc, argv); }
