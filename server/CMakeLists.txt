formic_library(server
    formic_db formic_referee
    Boost::headers Boost::url CLI11::CLI11 CURL::libcurl Eigen3::Eigen LibArchive::LibArchive PkgConfig::seccomp
    spdlog::spdlog Threads::Threads tomlplusplus::tomlplusplus)
target_compile_definitions(formic_server PUBLIC BOOST_ASIO_SEPARATE_COMPILATION FORMIC_VERSION="${PROJECT_VERSION}")

formic_write_embedded(formic_server)

add_executable(formic cli/main.cpp)
target_link_libraries(formic PRIVATE formic_server)
set_target_properties(formic PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${FORMIC_BIN_DIR})
add_dependencies(formic house_bots)
