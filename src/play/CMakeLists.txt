target_sources(whowins_tools PRIVATE adviser.cpp referee.cpp)
