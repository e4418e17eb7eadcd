find_package(GTest REQUIRED)
include(GoogleTest)

add_library(test_support STATIC support/files.cpp support/program.cpp)
target_include_directories(test_support PUBLIC . ${PROJECT_SOURCE_DIR}/src)
target_link_libraries(test_support PUBLIC whowins whowins_dependencies GTest::gtest_main
  PRIVATE whowins_files_layer)
target_compile_definitions(test_support PRIVATE
  WHOWINS_SOURCE_DIR="${PROJECT_SOURCE_DIR}"
  WHOWINS_PROGRAM="$<TARGET_FILE:whowins_cli>"
  WHOWINS_COMPILER="${CMAKE_CXX_COMPILER}")
add_dependencies(test_support whowins_cli)

# Tests spend their time in the library, and optimising them only slows the build.
add_compile_options($<$<CONFIG:Release>:-O1>)

# One test program for each folder, which mirrors a folder of src/. Its files are compiled as one.
function(whowins_add_tests name)
  add_executable(${name}_tests ${ARGN})
  target_link_libraries(${name}_tests PRIVATE test_support)
  gtest_discover_tests(${name}_tests DISCOVERY_MODE PRE_TEST DISCOVERY_TIMEOUT 60
    PROPERTIES TIMEOUT 300)
endfunction()

add_subdirectory(docs)

add_executable(checker_tests check/checker_test.cpp)
target_link_libraries(checker_tests PRIVATE whowins_checker GTest::gtest_main)
gtest_discover_tests(checker_tests DISCOVERY_MODE PRE_TEST DISCOVERY_TIMEOUT 60)

whowins_add_tests(automata automata/automata_test.cpp)
whowins_add_tests(automaton_proof proof/automaton_test.cpp proof/claims_test.cpp
  proof/wording_test.cpp)
whowins_add_tests(core core/core_test.cpp plan/planner_test.cpp)
whowins_add_tests(count count/output_test.cpp count/polytope_test.cpp count/table_test.cpp
  count/tuples_test.cpp proof/random_games.cpp)
whowins_add_tests(judge judge/closed_forms_test.cpp judge/command_test.cpp)
whowins_add_tests(proof check/linear_reading_test.cpp check/trust_test.cpp
  proof/audit_test.cpp proof/certificate_test.cpp
  proof/fuzzer_test.cpp proof/random_games.cpp proof/answers_test.cpp
  proof/linear_test.cpp proof/period_test.cpp proof/soundness_test.cpp
  proof/octal_test.cpp proof/sweep_test.cpp)
whowins_add_tests(theorem check/facts_test.cpp proof/beyond_linear_test.cpp
  proof/numerations_test.cpp proof/saltus_test.cpp proof/where_grundy_test.cpp)
whowins_add_tests(list_proof proof/lists_test.cpp)
whowins_add_tests(problem problem/judge_test.cpp problem/scores_test.cpp)
whowins_add_tests(present present/latex_test.cpp present/smt_test.cpp present/walnut_test.cpp)
whowins_add_tests(rules rules/expression_test.cpp rules/list_test.cpp rules/statement_test.cpp
  search/reference_test.cpp shape/bounds_test.cpp)
whowins_add_tests(solve solve/batch_test.cpp solve/command_test.cpp solve/corpus_test.cpp
  solve/session_test.cpp solve/limits_test.cpp solve/table_test.cpp)

whowins_add_tests(api api/game_test.cpp api/solver_test.cpp)
target_compile_definitions(api_tests PRIVATE WHOWINS_CLI_VIEW="${PROJECT_BINARY_DIR}/layers/cli/src")
foreach(source ../examples/library.cpp ../examples/solver.cpp api/released.cpp)
  get_filename_component(name ${source} NAME_WE)
  string(TOUPPER ${name} macro)
  add_executable(${name}_example ${source})
  target_link_libraries(${name}_example PRIVATE whowins::whowins)
  target_compile_definitions(api_tests PRIVATE WHOWINS_${macro}_EXAMPLE="$<TARGET_FILE:${name}_example>")
  add_dependencies(api_tests ${name}_example)
endforeach()

whowins_add_tests(emit emit/agreement_test.cpp emit/bundle.cpp emit/counted_sums_test.cpp
  emit/export_test.cpp
  emit/random_problems.cpp)
whowins_add_tests(infer infer/guess_test.cpp infer/random_games_test.cpp infer/terms_test.cpp)
whowins_add_tests(stress stress/inputs_test.cpp stress/problem_check_test.cpp)
whowins_add_tests(tools
  cli/manual_test.cpp play/play_test.cpp plot/plot_test.cpp stress/check_test.cpp support/terminal.cpp)
target_link_libraries(tools_tests PRIVATE whowins_tools)
target_include_directories(tools_tests SYSTEM PRIVATE ${STB_INCLUDE_DIR} ${PNG_INCLUDE_DIR})
whowins_add_tests(list_engines kernel/list_kernels_test.cpp search/list_games.cpp
  search/list_games_test.cpp)
whowins_add_tests(engines kernel/kernels_test.cpp kernel/nesting_test.cpp
  search/engines_test.cpp search/shaped_games.cpp
  search/valuation_test.cpp shape/shapes_test.cpp)
