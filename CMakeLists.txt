cmake_minimum_required(VERSION 3.25)
project(whowins VERSION 0.1.0 LANGUAGES CXX
  DESCRIPTION "Solve two-player games on a few integers from their rules")

option(WHOWINS_PROGRAM "Build the whowins program (needs CLI11)" ${PROJECT_IS_TOP_LEVEL})
option(WHOWINS_INSTALL "Add the install rules" ${PROJECT_IS_TOP_LEVEL})
option(WHOWINS_TESTS "Build the tests (needs GoogleTest)" OFF)
option(WHOWINS_WERROR "Treat compiler warnings as errors" OFF)

if(PROJECT_IS_TOP_LEVEL AND NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()
set(CMAKE_CXX_EXTENSIONS OFF)

add_compile_options(-Wall -Wextra -Wshadow $<$<BOOL:${WHOWINS_WERROR}>:-Werror>)
# GCC 12 sees an overlap that is not there in "text" + std::string (its bug 105329).
add_compile_options($<$<CXX_COMPILER_ID:GNU>:-Wno-restrict>)

include(cmake/unity.cmake)

find_package(PkgConfig REQUIRED)
find_package(Threads REQUIRED)
find_package(fmt REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(Boost 1.81 REQUIRED)
pkg_check_modules(GMPXX REQUIRED IMPORTED_TARGET gmpxx)
pkg_check_modules(ISL REQUIRED IMPORTED_TARGET isl)
include(cmake/check_libraries.cmake)

# The library. Each folder under src/ adds its own files.
add_library(whowins STATIC)
add_library(whowins::whowins ALIAS whowins)
target_compile_features(whowins PUBLIC cxx_std_20)
target_include_directories(whowins
  PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>
  PRIVATE src)
target_link_libraries(whowins
  PUBLIC PkgConfig::GMPXX
  PRIVATE PkgConfig::ISL fmt::fmt Threads::Threads
          $<BUILD_INTERFACE:nlohmann_json::nlohmann_json> $<BUILD_INTERFACE:Boost::headers>)

# What the program and the tests need to use the library's inner headers.
add_library(whowins_inner INTERFACE)
target_include_directories(whowins_inner INTERFACE src)
target_link_libraries(whowins_inner INTERFACE
  whowins PkgConfig::ISL fmt::fmt nlohmann_json::nlohmann_json)

add_subdirectory(src/core)
add_subdirectory(src/plan)
add_subdirectory(src/automata)
add_subdirectory(src/judge)
add_subdirectory(src/rules)
add_subdirectory(src/shape)
add_subdirectory(src/kernel)
add_subdirectory(src/search)
add_subdirectory(src/solve)
add_subdirectory(src/check)
add_subdirectory(src/proof)
add_subdirectory(src/present)
add_subdirectory(src/discover)

whowins_unite_folders(whowins)

if(WHOWINS_PROGRAM OR WHOWINS_TESTS)
  # What only the program needs, so that the library's users need not link it.
  add_library(whowins_tools STATIC)
  target_link_libraries(whowins_tools PUBLIC whowins_inner)
  add_subdirectory(src/play)
  add_subdirectory(src/plot)
  add_subdirectory(src/stress)
  whowins_unite_folders(whowins_tools)
  add_subdirectory(src/cli)
endif()

if(WHOWINS_INSTALL)
  include(cmake/install.cmake)
endif()

if(WHOWINS_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
