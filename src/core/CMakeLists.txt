target_sources(whowins PRIVATE budget.cpp integer.cpp text.cpp)
