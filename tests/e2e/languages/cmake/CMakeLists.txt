cmake_minimum_required(VERSION 3.13)
project(player C)

add_library(answer SHARED lib/answer.c)
add_executable(player player.c)
target_link_libraries(player answer)
