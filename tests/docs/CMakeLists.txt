add_executable(docs_tests docs_test.cpp)
target_link_libraries(docs_tests PRIVATE test_support)
set_target_properties(docs_tests PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests)

# GoogleTest's own discovery would miss a page that is newer than the test program.
file(GLOB pages CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/README.md ${PROJECT_SOURCE_DIR}/docs/*.md)
foreach(page IN LISTS pages)
  get_filename_component(name ${page} NAME_WLE)
  string(REGEX REPLACE "[^A-Za-z0-9]" _ name ${name})
  add_test(NAME Docs.${name} COMMAND docs_tests --gtest_filter=Docs/*/${name})
  set_tests_properties(Docs.${name} PROPERTIES FAIL_REGULAR_EXPRESSION "Running 0 tests")
endforeach()
add_test(NAME DocsRunner COMMAND docs_tests --gtest_filter=DocsRunner.*)
