#include <fcuda/trial.h>

extern "C" void upload_signs(int n, const int* x, std::int8_t* bytes, int* words, int* changed);

void fcuda_expectation(fcuda::Trial& trial) {
  for (const std::size_t n : {13, 600'001}) {
    const auto x = trial.random_array<int>(n);
    const auto bytes = trial.output<std::int8_t>(2 * n);
    const auto words = trial.output<int>(n);
    int changed = -1;
    upload_signs(static_cast<int>(n), x.data(), bytes.data(), words.data(), &changed);
    trial.expect_each("bool", bytes, [&](std::size_t i) { return x[i % n] > 0; });
    trial.expect_each("int", words, [&](std::size_t i) { return x[i] > 0; });
    trial.expect("values whose bits the round trip changed", changed, 0);
  }
}
