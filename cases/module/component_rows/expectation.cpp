#include <fcuda/trial.h>

#include <complex>

struct Particle {
  int id;
  double charge, mass;
};

struct Wave {
  int id;
  std::complex<float> amplitude;
};

extern "C" void exchange_components(int n, Particle* p, Wave* w);

void fcuda_expectation(fcuda::Trial& trial) {
  for (const int n : {1, 4, 1001}) {
    const auto charges = trial.random_array<double>(n);
    const auto masses = trial.random_array<double>(n);
    const auto heights = trial.random_array<float>(n);
    const auto p = trial.output<Particle>(n);
    const auto w = trial.output<Wave>(n);
    for (int i = 0; i < n; ++i) {
      p[i] = {i, charges[i], masses[i]};
      w[i] = {i, {heights[i], -heights[i]}};
    }
    exchange_components(n, p.data(), w.data());
    for (int i = 0, mirrored = n - 1; i < n; ++i, --mirrored) {
      trial.expect("a particle's id", p[i].id, i);
      trial.expect("a charge", p[i].charge, masses[mirrored]);
      trial.expect("a mass", p[i].mass, charges[mirrored]);
      trial.expect("a wave's id", w[i].id, i);
      trial.expect("a real part", w[i].amplitude.real(), heights[mirrored]);
      trial.expect("an imaginary part", w[i].amplitude.imag(), -heights[mirrored]);
    }
  }
}
