#pragma once

// Lives on the host and holds device pointers. No file names another's device data, so no -rdc=true.
struct FieldHandle {
  double* values;
  double* last_shift;
  int n;
};
