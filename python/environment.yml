# The tools that build, lint and test the module. scripts/python-tools installs them.
channels: [conda-forge]
dependencies:
  - python=3.11
  - pip
  - scikit-build-core
  - nanobind=2.12
  - numpy=2.4
  - distributed
  - ipython
  - mypy=2.3
  - pytest
  - ruff=0.16
