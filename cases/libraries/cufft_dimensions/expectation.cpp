#include <fcuda/trial.h>
#include <complex>

extern "C" int transform_field(double* a);

void fcuda_expectation(fcuda::Trial& trial) {
  const auto before = trial.random_array<double>(16);
  const auto a = trial.output<double>(16);
  std::memcpy(a.data(), before.data(), before.size_bytes());
  trial.expect("status", transform_field(a.data()), 0);
  // At these sizes each root of unity is a power of -i, so the sums are exact.
  trial.expect_each("parts", a, [&](std::size_t i) {
    std::complex<double> sum;
    for (std::size_t k = 0; k < 8; ++k) {
      std::complex<double> term(before[2 * k], before[2 * k + 1]);
      for (std::size_t turns = k % 4 * (i / 2 % 4) + 2 * (k / 4) * (i / 8); turns > 0; --turns)
        term = {term.imag(), -term.real()};
      sum += term;
    }
    return i % 2 == 0 ? sum.real() : sum.imag();
  });
}
