#include <doctest/doctest.h>

#include "common/error.hpp"
#include "tests/referee/local_match.hpp"

namespace formic {

TEST_CASE("an option takes only a value in its range") {
    const std::array specs{OptionSpec{"ants", 8, 1, 10}, OptionSpec{"decay", 0.5, 0, 1, false}};
    Options options = standard_options(specs);
    set_option(options, specs, "decay", " 0.25 ");
    CHECK(options == Options{{"ants", 8}, {"decay", 0.25}});
    for (const auto* value : {"0", "11", "2.5", "", "many", "nan", "inf"}) {
        CHECK_THROWS_WITH_AS(set_option(options, specs, "ants", value),
                             doctest::Contains("a whole number from 1 to 10"), UsageError);
    }
    CHECK_THROWS_WITH(set_option(options, specs, "ant", "1"), "unknown option 'ant'; the options are ants, decay");
}

TEST_CASE("a setup that does not suit its game is refused, with the choices") {
    CHECK_THROWS_WITH(find_game("chess"), doctest::Contains("colony, dice"));
    CHECK_THROWS_WITH(create_game(setup_for("colony", 3, 1), Narration::off),
                      "colony is played by 1, 2 or 4 bots, not 3");
    CHECK_THROWS_AS(create_game(setup_for("colony", 2, 1, {{"width", 1e9}}), Narration::off), UsageError);
}

TEST_CASE("a setup from before an option existed plays with its standard value") {
    Setup setup = setup_for("colony", 1, 1);
    const std::string input = create_game(setup, Narration::off)->start().input[0];
    setup.options.clear();
    CHECK(create_game(setup, Narration::off)->start().input[0] == input);
}

}  // namespace formic
