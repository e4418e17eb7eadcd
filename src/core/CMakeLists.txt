target_sources(whowins PRIVATE budget.cpp integer.cpp jobs.cpp number_theory.cpp output_files.cpp text.cpp)
