cmake_minimum_required(VERSION 3.10)
project(noughts C)
add_executable(noughts game.c)
target_compile_definitions(noughts PRIVATE MARK=79)
