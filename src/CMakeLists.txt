# Each folder, and the folders that it may use. docs/architecture.md says what they are for.
whowins_layer(core)
whowins_layer(rules core)
whowins_layer(automata core)
whowins_layer(check rules automata)

whowins_layer(plan core)
whowins_layer(shape rules plan)
whowins_layer(kernel shape)
whowins_layer(search kernel)
whowins_layer(proof check)
whowins_layer(present proof)
whowins_layer(discover present search)
whowins_layer(count proof)
whowins_layer(solve discover count)
whowins_layer(play solve)
whowins_layer(problem solve)
whowins_layer(stress play problem)
whowins_layer(infer stress)
whowins_layer(emit infer)
whowins_layer(api emit)
whowins_layer(judge core)

# These do little work, and optimising them fully would only slow the first build.
foreach(folder present play stress emit)
  target_compile_options(whowins_${folder}_layer PRIVATE $<$<CONFIG:Release>:-O1>)
endforeach()

# All that a proof trusts, by itself.
add_library(whowins_checker STATIC EXCLUDE_FROM_ALL)
whowins_gather(whowins_checker check)
target_include_directories(whowins_checker INTERFACE ${PROJECT_BINARY_DIR}/layers/check/src)
target_link_libraries(whowins_checker PUBLIC whowins_dependencies)

whowins_gather(whowins api judge)

if(WHOWINS_PROGRAM OR WHOWINS_TESTS)
  # The front ends, which reach the solver only through include/whowins.
  whowins_layer(files core)
  whowins_layer(plot core)
  whowins_layer(runner core)
  whowins_layer(cli files judge plot runner)
endif()
