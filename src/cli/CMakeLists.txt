find_package(CLI11 REQUIRED)

target_compile_definitions(whowins_cli_layer PRIVATE WHOWINS_VERSION="${PROJECT_VERSION}")
target_link_libraries(whowins_cli_layer PRIVATE CLI11::CLI11)
# CLI11 is as slow to compile as all the rest, and can have a core of its own.
set_source_files_properties(command.cpp TARGET_DIRECTORY whowins_cli_layer
  PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)

add_library(whowins_tools INTERFACE)
foreach(folder files plot runner)
  target_link_libraries(whowins_tools INTERFACE
    $<TARGET_OBJECTS:whowins_${folder}_layer> whowins_${folder}_layer)
endforeach()
target_link_libraries(whowins_tools INTERFACE whowins)

add_executable(whowins_cli)
set_target_properties(whowins_cli PROPERTIES
  OUTPUT_NAME whowins RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
target_link_libraries(whowins_cli PRIVATE whowins_cli_layer whowins_tools)

add_custom_command(TARGET whowins_cli POST_BUILD
  COMMAND whowins_cli --manual > ${PROJECT_BINARY_DIR}/whowins.1
  BYPRODUCTS ${PROJECT_BINARY_DIR}/whowins.1)
