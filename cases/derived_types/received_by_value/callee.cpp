#include <cstdint>

struct Cell {
  int16_t row, column;
};

extern "C" int visit_cell(int count, Cell place);

extern "C" int call_with_cell(int count) { return visit_cell(count, {20, 300}); }
extern "C" int add_parts(const int* count, const Cell* place) { return *count + place->row + place->column; }
