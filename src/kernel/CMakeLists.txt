target_sources(whowins PRIVATE
  cell_index.cpp compiler.cpp kernels.cpp machine.cpp native_code.cpp sweep.cpp)

# Without native code the same programs are interpreted, several times more slowly.
if(CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|AMD64")
  find_package(asmjit QUIET GLOBAL)
endif()
if(asmjit_FOUND)
  target_link_libraries(whowins PRIVATE asmjit::asmjit)
  set_source_files_properties(native_code.cpp TARGET_DIRECTORY whowins
    PROPERTIES COMPILE_DEFINITIONS WHOWINS_NATIVE_CODE)
endif()
