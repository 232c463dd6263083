#include "bots/ants/house.hpp"

int main(int argc, char** argv) { return formic::house_main(formic::ants::house_bots(), argc, argv); }
