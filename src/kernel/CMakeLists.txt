# Without native code the same programs are interpreted, several times more slowly.
whowins_check_asmjit()
if(WHOWINS_ASMJIT_FITS)
  target_link_libraries(whowins PRIVATE asmjit::asmjit)
  target_link_libraries(whowins_kernel_layer PRIVATE asmjit::asmjit)
  set_source_files_properties(native_code.cpp TARGET_DIRECTORY whowins_kernel_layer
    PROPERTIES COMPILE_DEFINITIONS WHOWINS_NATIVE_CODE)
endif()
