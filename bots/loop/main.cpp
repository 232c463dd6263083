#include "bots/loop/house.hpp"

int main(int argc, char** argv) { return formic::house_main(formic::loop::house_bots(), argc, argv); }
