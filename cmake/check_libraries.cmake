# Finding a library does not show that it is a build or a version that we can use.
include(CheckCXXSourceCompiles)

# Only a success is remembered, so that installing another build is enough to mend a failure.
function(whowins_try_source result source)
  set(CMAKE_CXX_STANDARD 20)
  set(CMAKE_REQUIRED_QUIET ON)
  set(CMAKE_REQUIRED_LIBRARIES ${ARGN})
  check_cxx_source_compiles("${source}" ${result})
  if(NOT ${result})
    unset(${result} CACHE)
  endif()
endfunction()

# Not through PkgConfig::ISL: a build without GMP names a folder that CMake refuses obscurely.
block()
  set(CMAKE_REQUIRED_INCLUDES ${ISL_INCLUDEDIR})
  whowins_try_source(WHOWINS_ISL_HAS_GMP [[
    #include <isl/val_gmp.h>
    int main() { return isl_val_get_num_gmp(nullptr, nullptr); }
  ]] ${ISL_LINK_LIBRARIES} PkgConfig::GMPXX)
endblock()
if(NOT WHOWINS_ISL_HAS_GMP)
  message(FATAL_ERROR "whowins needs an isl that was built with GMP (--with-int=gmp), such as "
    "Debian's libisl-dev. The one in ${ISL_LIBDIR} has no isl_val_get_num_gmp.")
endif()

# asmjit renames its calls between versions, so the test is the one file that uses it.
function(whowins_check_asmjit)
  if(CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|AMD64")
    find_package(asmjit QUIET GLOBAL)
  endif()
  if(NOT asmjit_FOUND)
    return()
  endif()
  set(CMAKE_TRY_COMPILE_TARGET_TYPE STATIC_LIBRARY)
  set(CMAKE_REQUIRED_INCLUDES ${PROJECT_SOURCE_DIR}/src ${PROJECT_SOURCE_DIR}/include)
  whowins_try_source(WHOWINS_ASMJIT_FITS [[
    #define WHOWINS_NATIVE_CODE
    #include "kernel/native_code.cpp"
  ]] asmjit::asmjit fmt::fmt PkgConfig::GMPXX)
  if(NOT WHOWINS_ASMJIT_FITS)
    message(WARNING "The asmjit in ${asmjit_DIR} is not a version that whowins can use, so rules "
      "will be interpreted: the same answers, several times more slowly.")
    set(CMAKE_DISABLE_FIND_PACKAGE_asmjit ON PARENT_SCOPE)
  endif()
endfunction()
whowins_check_asmjit()
