#include <fcuda/trial.h>

// A particle is three 8-byte words here, and a wave three of 4 bytes. The first of each is its id.
extern "C" void exchange_components(int n, double* p, float* w);

void fcuda_expectation(fcuda::Trial& trial) {
  for (const std::size_t n : {1, 4, 1001}) {
    const auto particles = trial.random_array<double>(3 * n);
    const auto waves = trial.random_array<float>(3 * n);
    const auto p = trial.output<double>(3 * n);
    const auto w = trial.output<float>(3 * n);
    std::memcpy(p.data(), particles.data(), p.size_bytes());
    std::memcpy(w.data(), waves.data(), w.size_bytes());
    exchange_components(static_cast<int>(n), p.data(), w.data());
    const auto mirrored = [&](std::size_t i) { return 3 * (n - 1 - i / 3); };
    trial.expect_each("p", p,
                      [&](std::size_t i) { return particles[i % 3 == 0 ? i : mirrored(i) + 3 - i % 3]; });
    trial.expect_each("w", w, [&](std::size_t i) { return waves[i % 3 == 0 ? i : mirrored(i) + i % 3]; });
  }
}
