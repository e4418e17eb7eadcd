find_package(CLI11 REQUIRED)

add_executable(whowins_cli
  command.cpp
  games.cpp
  judge.cpp
  limits.cpp
  export.cpp
  proofs.cpp
  prove.cpp
  verify.cpp
  main.cpp
  replies.cpp
  solve.cpp
  table.cpp
  table_formats.cpp
)
set_target_properties(whowins_cli PROPERTIES
  OUTPUT_NAME whowins RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
target_compile_definitions(whowins_cli PRIVATE WHOWINS_VERSION="${PROJECT_VERSION}")
target_link_libraries(whowins_cli PRIVATE whowins_inner CLI11::CLI11)
