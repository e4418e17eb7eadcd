# Each folder of a target is compiled as one file. Most of a small file's cost is its headers, so
# this makes a first build several times quicker. -DCMAKE_UNITY_BUILD=OFF suits daily work better.
if(NOT DEFINED CMAKE_UNITY_BUILD)
  set(CMAKE_UNITY_BUILD ON)
endif()
set(CMAKE_UNITY_BUILD_BATCH_SIZE 0)
if(CMAKE_UNITY_BUILD)
  # GCC takes an included source for a header, where an anonymous namespace would be a mistake.
  # And a local name does no harm by hiding a constant of another file.
  add_compile_options("$<$<CXX_COMPILER_ID:GNU>:-Wno-subobject-linkage;-Wno-shadow;-Wshadow=local>"
    $<$<CXX_COMPILER_ID:Clang,AppleClang>:-Wno-shadow>)
endif()

# Sets `result` to the folders given, and all that they may use.
function(whowins_reach result)
  set(folders ${ARGN})
  foreach(folder IN LISTS ARGN)
    get_target_property(below whowins_${folder}_layer WHOWINS_FOLDERS)
    list(APPEND folders ${below})
  endforeach()
  list(REMOVE_DUPLICATES folders)
  set(${result} ${folders} PARENT_SCOPE)
endfunction()

# The folder `name` as a target, which may use the folders after it and all that those may. Its
# include path holds links to them and to no others, so a wrong #include fails to compile.
function(whowins_layer name)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${name}/*.cpp)
  set(target whowins_${name}_layer)
  add_library(${target} OBJECT ${sources})
  whowins_reach(folders ${ARGN})
  set_target_properties(${target} PROPERTIES WHOWINS_FOLDERS "${name};${folders}")
  set(view ${PROJECT_BINARY_DIR}/layers/${name}/src)
  file(REMOVE_RECURSE ${view})
  file(MAKE_DIRECTORY ${view})
  foreach(folder IN LISTS name folders)
    file(CREATE_LINK ${CMAKE_CURRENT_SOURCE_DIR}/${folder} ${view}/${folder} SYMBOLIC)
  endforeach()
  target_include_directories(${target} PRIVATE ${view})
  target_link_libraries(${target} PRIVATE whowins_dependencies)
  if(EXISTS ${CMAKE_CURRENT_SOURCE_DIR}/${name}/CMakeLists.txt)
    add_subdirectory(${name})
  endif()
endfunction()

# Puts into `library` the code of the folders after it, and of all that those may use.
function(whowins_gather library)
  whowins_reach(folders ${ARGN})
  foreach(folder IN LISTS folders)
    target_sources(${library} PRIVATE $<TARGET_OBJECTS:whowins_${folder}_layer>)
  endforeach()
  set_target_properties(${library} PROPERTIES
    LINKER_LANGUAGE CXX ARCHIVE_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
endfunction()
