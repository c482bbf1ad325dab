#include <fcuda/trial.h>

extern "C" void run_pipelines(std::int64_t n, const double* x, const std::int16_t* k, double shift, double* y,
                              std::int64_t* position, double* z, std::int64_t* facts);

void fcuda_expectation(fcuda::Trial& trial) {
  for (const std::size_t n : {0, 1, 1000, 40'001, 2'500'003}) {  // the last goes round the staging memory
    const auto x = trial.random_array<double>(n);
    const auto k = trial.random_array<std::int16_t>(2 * n);
    const auto shift = trial.random<double>();
    const auto y = trial.output<double>(3 * n);
    const auto position = trial.output<std::int64_t>(n);
    const auto z = trial.output<double>(n);
    for (std::size_t i = 0; i < n; ++i) z[i] = k[i];
    std::array<std::int64_t, 3> facts{-1, -1, -1};
    run_pipelines(static_cast<std::int64_t>(n), x.data(), k.data(), shift, y.data(), position.data(),
                  z.data(), facts.data());
    trial.expect("stat after a failed launch", facts[0], n > 0 ? 5 : 0);
    trial.expect("kernels finished after it", facts[2], n > 0 ? 1 : 0);
    trial.expect("chunks that do not start at a multiple", facts[1], 0);
    trial.expect_each("y", y.first(n), [&](std::size_t i) { return x[i] * k[2 * i] + shift; });
    trial.expect_each("position", position, [](std::size_t i) { return i; });
    trial.expect_each("z", z, [&](std::size_t i) { return k[i] + x[i]; });
    trial.expect_each("reversed y", y.subspan(n, n),
                      [&](std::size_t i) { return x[i] * k[2 * i + 1] + shift; });
    trial.expect_each("pinned y", y.last(n), [&](std::size_t i) { return x[i] * k[2 * i] + shift; });
  }
}
