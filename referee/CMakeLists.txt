formic_library(referee formic_solvers nlohmann_json::nlohmann_json PkgConfig::sodium PkgConfig::zstd)
