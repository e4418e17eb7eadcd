# Someone else's project that uses whowins: fetched when WHOWINS_GIT_URL is set, else installed.
cmake_minimum_required(VERSION 3.25)
project(consumer LANGUAGES CXX)

if(WHOWINS_GIT_URL)
  include(FetchContent)
  FetchContent_Declare(whowins GIT_REPOSITORY ${WHOWINS_GIT_URL} GIT_TAG ${WHOWINS_GIT_TAG})
  FetchContent_MakeAvailable(whowins)
else()
  find_package(whowins 0.1 REQUIRED)
endif()

add_executable(consumer consumer.cpp)
# Linking every object shows a dependency that the package forgot, whichever call needs it.
target_link_libraries(consumer PRIVATE $<LINK_LIBRARY:WHOLE_ARCHIVE,whowins::whowins>)
