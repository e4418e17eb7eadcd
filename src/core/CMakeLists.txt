target_sources(whowins PRIVATE budget.cpp integer.cpp number_theory.cpp text.cpp)
