#include <fcuda/trial.h>

extern "C" int add_within(float* work, std::size_t total, std::size_t a, std::size_t b, std::size_t c,
                          std::size_t n);

void fcuda_expectation(fcuda::Trial& trial) {
  constexpr std::size_t room = 2100;
  const auto before = trial.random_array<float>(3 * room);
  const auto work = trial.output<float>(3 * room);
  for (const std::size_t n : {2051, 0, 1, 3, 1024, 1025}) {
    for (std::size_t shifts = 0; shifts < 64; shifts += n == 2051 ? 1 : 21) {  // 4 alignments for each array
      const std::size_t a = shifts % 4;
      const std::size_t b = room + shifts / 4 % 4;
      const std::size_t c = 2 * room + shifts / 16;
      std::memcpy(work.data(), before.data(), before.size_bytes());
      trial.expect_cuda_success(add_within(work.data(), work.size(), a + 1, b + 1, c + 1, n));
      trial.expect_each("work", work, [&](std::size_t i) {
        return i >= c && i < c + n ? before[a + i - c] + before[b + i - c] : before[i];
      });
    }
  }
}
