#include <fcuda/trial.h>

struct Cell {
  std::int8_t level;
  double volume;
  std::int16_t material;
  float fraction;
  bool active;
  int* neighbours;
  char tag;
};

extern "C" void measure_cell(std::size_t* offsets);

void fcuda_expectation(fcuda::Trial& trial) {
  const auto offsets = trial.output<std::size_t>(8);
  measure_cell(offsets.data());
  const std::array in_c{
      offsetof(Cell, level),  offsetof(Cell, volume),     offsetof(Cell, material), offsetof(Cell, fraction),
      offsetof(Cell, active), offsetof(Cell, neighbours), offsetof(Cell, tag),      sizeof(Cell)};
  trial.expect_each("the offsets and the size", offsets, [&](std::size_t i) { return in_c[i]; });
}
