# What `fcuda check` needs, which scripts/run installs unless the system has it. It is apart from environment.yml,
# because this flang has no run-time library and must not be taken for a compiler under test.
channels:
  - conda-forge
  - nodefaults
dependencies:
  - clangdev=22.1.0
  - flang=22.1.0
  - cuda-version=13.0
  - cuda-nvcc-impl=13.0.88
