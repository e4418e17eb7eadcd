target_sources(whowins PRIVATE
  arithmetic.cpp
  bind.cpp
  catalogue.cpp
  evaluator.cpp
  expression.cpp
  expression_parser.cpp
  lexer.cpp
  parser.cpp
  print.cpp
  rules.cpp
  scope.cpp
  source_text.cpp
  token_cursor.cpp
)

# The catalogue is built in, so the program needs no files beside it.
file(GLOB games CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/games/*.game)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${games})
set(entries "")
foreach(game IN LISTS games)
  cmake_path(GET game STEM name)
  file(READ ${game} text)
  string(APPEND entries "{\"${name}\", R\"game(${text})game\"},\n")
endforeach()
file(CONFIGURE OUTPUT ${PROJECT_BINARY_DIR}/generated/catalogue.inc CONTENT "@entries@" @ONLY)
target_include_directories(whowins PRIVATE ${PROJECT_BINARY_DIR}/generated)
