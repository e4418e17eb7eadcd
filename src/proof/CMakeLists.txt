target_sources(whowins PRIVATE
  methods.cpp
  subject.cpp
)
