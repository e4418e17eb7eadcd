target_sources(whowins PRIVATE cow_checkers.cpp input.cpp number_reader.cpp stones.cpp)
