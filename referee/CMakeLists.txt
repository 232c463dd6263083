formic_library(referee formic_protocol nlohmann_json::nlohmann_json PkgConfig::sodium PkgConfig::zstd)
