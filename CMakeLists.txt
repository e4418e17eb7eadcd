cmake_minimum_required(VERSION 3.25)
project(whowins VERSION 0.1.0 LANGUAGES CXX
  DESCRIPTION "Solve two-player games from their rules")

option(WHOWINS_PROGRAM "Build the whowins program (needs CLI11)" ${PROJECT_IS_TOP_LEVEL})
option(WHOWINS_INSTALL "Add the install rules" ${PROJECT_IS_TOP_LEVEL})
option(WHOWINS_TESTS "Build the tests (needs GoogleTest)" OFF)
option(WHOWINS_PYTHON "Build the Python module, as pip does (needs nanobind)" OFF)
option(WHOWINS_WERROR "Treat compiler warnings as errors" OFF)

if(PROJECT_IS_TOP_LEVEL AND NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()
set(CMAKE_CXX_EXTENSIONS OFF)

add_compile_options(-Wall -Wextra -Wshadow $<$<BOOL:${WHOWINS_WERROR}>:-Werror>)
# GCC 12 sees an overlap that is not there in "text" + std::string (its bug 105329).
add_compile_options($<$<CXX_COMPILER_ID:GNU>:-Wno-restrict>)

if(PROJECT_IS_TOP_LEVEL)
  # So that a shared library, such as the Python module, can hold it, and be as quick as a program.
  set(CMAKE_POSITION_INDEPENDENT_CODE ON)
  set(CMAKE_CXX_VISIBILITY_PRESET hidden)
  set(CMAKE_VISIBILITY_INLINES_HIDDEN ON)
endif()

include(cmake/layers.cmake)

find_package(PkgConfig REQUIRED)
find_package(Threads REQUIRED)
find_package(fmt REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(Boost 1.81 REQUIRED)
pkg_check_modules(GMPXX REQUIRED IMPORTED_TARGET gmpxx)
pkg_check_modules(ISL REQUIRED IMPORTED_TARGET isl)
include(cmake/check_libraries.cmake)

add_library(whowins STATIC)
add_library(whowins::whowins ALIAS whowins)
target_compile_features(whowins PUBLIC cxx_std_20)
target_include_directories(whowins PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>)
target_link_libraries(whowins
  PUBLIC PkgConfig::GMPXX
  PRIVATE PkgConfig::ISL fmt::fmt Threads::Threads)

# What the folders of src/ are compiled with.
add_library(whowins_dependencies INTERFACE)
target_compile_features(whowins_dependencies INTERFACE cxx_std_20)
target_include_directories(whowins_dependencies INTERFACE include)
target_link_libraries(whowins_dependencies INTERFACE PkgConfig::GMPXX PkgConfig::ISL fmt::fmt
  Threads::Threads nlohmann_json::nlohmann_json Boost::headers)

add_subdirectory(src)

if(WHOWINS_PYTHON)
  add_subdirectory(python)
endif()

if(WHOWINS_INSTALL)
  include(cmake/install.cmake)
endif()

if(WHOWINS_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
