target_sources(whowins_tools PRIVATE
  borders.cpp cases.cpp exam.cpp input_template.cpp loops.cpp oracle.cpp process.cpp
  sifter.cpp space.cpp)
