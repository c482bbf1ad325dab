#include <fcuda/trial.h>

extern "C" void copy_in_five_ways(std::int64_t n, const double* x, double* y);

void fcuda_expectation(fcuda::Trial& trial) {
  constexpr std::array ways{"outside", "in single", "in master", "private", "through the pipeline"};
  for (const std::size_t n : {100, 100'001, 1'000'003}) {
    const auto x = trial.random_array<double>(n);
    const auto y = trial.output<double>(ways.size() * n);
    copy_in_five_ways(static_cast<std::int64_t>(n), x.data(), y.data());
    for (std::size_t way = 0; way < ways.size(); ++way) {
      trial.expect_each(ways.at(way), y.subspan(way * n, n),
                        [&](std::size_t i) { return x[i] + (way == 4 ? 8 : 0); });
    }
  }
}
