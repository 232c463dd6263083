# formic finds the programs it ships with relative to its own file.
set(FORMIC_BIN_DIR ${PROJECT_BINARY_DIR}/bin)
set(FORMIC_LIBEXEC_DIR ${PROJECT_BINARY_DIR}/libexec/formic)

# The library formic_NAME, from every source below the current folder that is not a program's main.cpp.
function(formic_library name)
    file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
    list(FILTER sources EXCLUDE REGEX "/(main\\.cpp$|process/keeper/|bots/starters/|node_modules/)")
    add_library(formic_${name} STATIC ${sources} ${PROJECT_SOURCE_DIR}/cmake/empty.cpp)
    target_include_directories(formic_${name} PUBLIC ${PROJECT_SOURCE_DIR})
    target_link_libraries(formic_${name} PUBLIC formic_sanitizers ${ARGN})
endfunction()

# Compiles files into TARGET, where embedded_file() finds each under PREFIX followed by its path below BASE.
function(formic_embed target prefix base)
    set(rows "")
    set(blobs "")
    foreach(file IN LISTS ARGN)
        file(RELATIVE_PATH name ${base} ${file})
        string(SHA1 symbol "${prefix}${name}")
        string(APPEND blobs "FORMIC_BLOB(blob_${symbol}, \"${file}\")\n")
        string(APPEND rows "    {\"${prefix}${name}\", {blob_${symbol}, blob_${symbol}_end}},\n")
    endforeach()
    set_property(TARGET ${target} APPEND_STRING PROPERTY FORMIC_BLOBS "${blobs}")
    set_property(TARGET ${target} APPEND_STRING PROPERTY FORMIC_ROWS "${rows}")
    set_property(TARGET ${target} APPEND PROPERTY FORMIC_FILES ${ARGN})
endfunction()

# Writes the table of everything that formic_embed() was given for TARGET.
function(formic_write_embedded target)
    get_property(blobs TARGET ${target} PROPERTY FORMIC_BLOBS)
    get_property(rows TARGET ${target} PROPERTY FORMIC_ROWS)
    get_property(files TARGET ${target} PROPERTY FORMIC_FILES)
    set(source ${CMAKE_CURRENT_BINARY_DIR}/embedded_table.cpp)
    configure_file(${PROJECT_SOURCE_DIR}/cmake/embedded_table.cpp.in ${source} @ONLY)
    set_source_files_properties(${source} PROPERTIES OBJECT_DEPENDS "${files}" SKIP_UNITY_BUILD_INCLUSION ON)
    target_sources(${target} PRIVATE ${source})
endfunction()
