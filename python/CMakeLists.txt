if(NOT TARGET whowins_cli)
  message(FATAL_ERROR "WHOWINS_PYTHON needs WHOWINS_PROGRAM")
endif()
find_package(Python 3.11 REQUIRED COMPONENTS Interpreter Development.Module)
execute_process(COMMAND ${Python_EXECUTABLE} -m nanobind --cmake_dir
  OUTPUT_VARIABLE nanobind_ROOT OUTPUT_STRIP_TRAILING_WHITESPACE COMMAND_ERROR_IS_FATAL ANY)
find_package(nanobind CONFIG REQUIRED)

file(GLOB sources CONFIGURE_DEPENDS native/*.cpp)
nanobind_add_module(_native NOMINSIZE NB_SUPPRESS_WARNINGS ${sources})
target_compile_options(nanobind-static PRIVATE -w)
# Like the program, it sees the public headers and the drawing of plots, and nothing else.
target_include_directories(_native PRIVATE ${PROJECT_BINARY_DIR}/layers/plot/src)
target_compile_definitions(_native PRIVATE WHOWINS_VERSION="${PROJECT_VERSION}")
target_link_libraries(_native PRIVATE whowins_plot_layer whowins whowins_dependencies)
# Debian's libasmjit.a and libpng.a were compiled for programs: they expect `stderr`, and their own
# names, to lie in the file that they are linked into. module.cpp has that `stderr`.
target_link_options(_native PRIVATE LINKER:--wrap=stderr LINKER:--exclude-libs,ALL)

if(SKBUILD)
  install(TARGETS _native DESTINATION whowins)
  install(TARGETS whowins_cli DESTINATION ${SKBUILD_SCRIPTS_DIR})
endif()
