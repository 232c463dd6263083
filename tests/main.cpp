#define DOCTEST_CONFIG_IMPLEMENT
#include <cstdlib>

#include <doctest/doctest.h>

int main(int argc, char** argv) {
    // Property tests repeat exactly, unless the caller asks for another seed.
    setenv("RC_PARAMS", "seed=1", 0);
    return doctest::Context(argc, argv).run();
}
