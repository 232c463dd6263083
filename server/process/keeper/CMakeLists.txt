# Static, since one starts with every bot; and never sanitized, since it runs inside the sandbox.
add_executable(keeper main.cpp descendants.cpp unroot.cpp)
target_include_directories(keeper PRIVATE ${PROJECT_SOURCE_DIR})
target_link_options(keeper PRIVATE -static)
set_target_properties(keeper PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${FORMIC_LIBEXEC_DIR})
