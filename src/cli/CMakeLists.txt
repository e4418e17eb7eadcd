find_package(CLI11 REQUIRED)

add_executable(whowins_cli
  check.cpp
  command.cpp
  completion.cpp
  games.cpp
  judge.cpp
  limits.cpp
  export.cpp
  proofs.cpp
  prove.cpp
  verify.cpp
  main.cpp
  manual.cpp
  opinions.cpp
  play.cpp
  plot.cpp
  replies.cpp
  solve.cpp
  table.cpp
  table_formats.cpp
)
set_target_properties(whowins_cli PROPERTIES
  OUTPUT_NAME whowins RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
target_compile_definitions(whowins_cli PRIVATE WHOWINS_VERSION="${PROJECT_VERSION}")
target_link_libraries(whowins_cli PRIVATE whowins_tools CLI11::CLI11)

whowins_unite_folders(whowins_cli)
# CLI11 is as slow to compile as all the rest, and can have a core of its own.
set_source_files_properties(command.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)

add_custom_command(TARGET whowins_cli POST_BUILD
  COMMAND whowins_cli --manual > ${PROJECT_BINARY_DIR}/whowins.1
  BYPRODUCTS ${PROJECT_BINARY_DIR}/whowins.1)
