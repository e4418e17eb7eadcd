# The library and the bridge as WebAssembly. web/scripts/build configures this with Emscripten.
cmake_minimum_required(VERSION 3.25)
# Linking a test program would first compile a second, debugging copy of the system libraries.
set(CMAKE_TRY_COMPILE_TARGET_TYPE STATIC_LIBRARY)
project(whowins_page LANGUAGES CXX)

# 64-bit pointers keep `long` at 64 bits, which the interfaces of GMP and isl rely on. They also
# take a `long` and no `long long`, so that is what `int64_t` is made, as on Linux.
string(APPEND CMAKE_CXX_FLAGS " -sMEMORY64 -fwasm-exceptions"
  " -U__INT64_TYPE__ -D__INT64_TYPE__=long -fexperimental-library")

# A library of headers serves any processor, so the system's own is used. Only a link to it goes on
# the include path, where the rest of /usr/include must not be.
function(borrow_headers package target header)
  find_path(${package}_HEADERS ${header} PATHS /usr/include /usr/local/include
    NO_CMAKE_FIND_ROOT_PATH REQUIRED)
  cmake_path(GET header PARENT_PATH folder)
  set(view ${PROJECT_BINARY_DIR}/headers)
  file(MAKE_DIRECTORY ${view})
  file(CREATE_LINK ${${package}_HEADERS}/${folder} ${view}/${folder} SYMBOLIC)
  add_library(${target} INTERFACE IMPORTED GLOBAL)
  target_include_directories(${target} INTERFACE ${view})
  file(TOUCH ${CMAKE_FIND_PACKAGE_REDIRECTS_DIR}/${package}Config.cmake)
  file(WRITE ${CMAKE_FIND_PACKAGE_REDIRECTS_DIR}/${package}ConfigVersion.cmake
    "set(PACKAGE_VERSION_COMPATIBLE TRUE)")
endfunction()
borrow_headers(fmt fmt::fmt fmt/format.h)
borrow_headers(nlohmann_json nlohmann_json::nlohmann_json nlohmann/json.hpp)
borrow_headers(Boost Boost::headers boost/version.hpp)
target_compile_definitions(fmt::fmt INTERFACE FMT_HEADER_ONLY)

block()
  add_subdirectory(../.. whowins)
endblock()

# The page must load quickly, so only the folders with the inner loops are compiled for speed.
foreach(folder api check count emit plan play present problem proof shape stress)
  target_compile_options(whowins_${folder}_layer PRIVATE -Oz)
endforeach()
foreach(folder discover infer rules solve)
  target_compile_options(whowins_${folder}_layer PRIVATE -Os)
endforeach()

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_executable(solver ${sources})
set_target_properties(solver PROPERTIES SUFFIX .mjs UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
target_compile_options(solver PRIVATE -Oz -Wall -Wextra -Wshadow $<$<BOOL:${WHOWINS_WERROR}>:-Werror>)
target_link_libraries(solver PRIVATE whowins::whowins nlohmann_json::nlohmann_json)
target_link_options(solver PRIVATE
  -Wno-version-check  # conda-forge has no newer binaryen.
  -O1  # Above this, binaryen takes a minute to gain a few percent.
  # Code that never runs may have an offset beyond 32 bits, which binaryen writes but will not pass.
  # The browser validates the module in any case.
  -sBINARYEN_EXTRA_PASSES=--no-validation
  -sMEMORY64=2  # Lowered to 32-bit addresses, which every browser has, and runs faster.
  --no-entry -sEXPORT_ES6 -sENVIRONMENT=worker -sFILESYSTEM=0 -sDYNAMIC_EXECUTION=0
  -sAUTO_NATIVE_LIBRARIES=0 -sAUTO_JS_LIBRARIES=0
  -sALLOW_MEMORY_GROWTH -sMAXIMUM_MEMORY=2GB -sSTACK_SIZE=8MB -sALLOW_TABLE_GROWTH)
