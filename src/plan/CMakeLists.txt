target_sources(whowins PRIVATE planner.cpp)
