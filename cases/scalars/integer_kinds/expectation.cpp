#include <fcuda/trial.h>

extern "C" void double_each(const std::int8_t* a, const std::int16_t* b, const std::int32_t* c,
                            const std::int64_t* d, std::int64_t* sums);

void fcuda_expectation(fcuda::Trial& trial) {
  for (const int sign : {1, -1}) {
    const auto a = static_cast<std::int8_t>(sign * static_cast<int>(trial.random_size(1, 63)));
    const auto b = static_cast<std::int16_t>(sign * static_cast<int>(trial.random_size(256, 16383)));
    const std::int32_t c = b * 65536 + a;
    const std::int64_t d = c * std::int64_t{65536} + b;
    const auto sums = trial.output<std::int64_t>(4);
    double_each(&a, &b, &c, &d, sums.data());
    trial.expect_each("sums", sums,
                      [&](std::size_t i) { return 2 * std::array<std::int64_t, 4>{a, b, c, d}[i]; });
  }
}
