#include "sweep/generator.h"

#include <random>

namespace fcuda::sweep {
namespace {

class Generator {
 public:
  explicit Generator(std::uint32_t seed) : bits_(seed) {}

  // Each signature has a mix of its own, so that some run out of one kind of register and not the other.
  Signature signature() {
    if (drawn_so_far_++ % signatures_of_a_batch == 0) renew_structures();
    choose_mix();
    const int structure_percent = std::array{0, 15, 50}.at(below(3));
    Signature drawn;
    drawn.from_c = chance(50);
    if (chance(70)) drawn.result = {chance(35) ? structures_.at(below(structures_.size())) : scalar()};
    for (int count = below(17); count > 0; --count) {
      drawn.arguments.push_back(chance(structure_percent) ? structures_.at(below(structures_.size()))
                                                          : scalar());
      drawn.arguments.back().by_reference = chance(10);
    }
    return drawn;
  }

 private:
  // Not std::uniform_int_distribution, whose numbers differ between libraries.
  int below(std::size_t limit) { return static_cast<int>(bits_() % limit); }
  bool chance(int percent) { return below(100) < percent; }

  void choose_mix() { floating_percent_ = std::array{10, 50, 70, 95}.at(below(4)); }

  // A batch shares its structures, since a type costs flang as much time as a signature.
  void renew_structures() {
    for (Type& one : structures_) {
      choose_mix();
      one = structure(0);
    }
  }

  Type scalar() {
    const bool floating = chance(floating_percent_);
    for (;;) {
      const Scalar& drawn = scalars.at(below(scalars.size()));
      if (drawn.is_floating() == floating) return {&drawn};
    }
  }

  // Mostly small, since those are the ones that go in registers.
  Type structure(int depth) {
    Type drawn;
    for (int count = 1 + below(chance(70) ? 2 : 4); count > 0; --count) {
      drawn.members.push_back(depth < 2 && chance(12) ? structure(depth + 1) : scalar());
      if (chance(15)) drawn.members.back().extent = 1 + below(3);
    }
    return drawn;
  }

  std::mt19937_64 bits_;
  int floating_percent_ = 0;
  std::size_t drawn_so_far_ = 0;
  std::array<Type, 40> structures_;
};

}  // namespace

std::vector<Signature> random_signatures(std::size_t count, std::uint32_t seed) {
  Generator generator(seed);
  std::vector<Signature> signatures;
  while (signatures.size() < count) signatures.push_back(generator.signature());
  return signatures;
}

}  // namespace fcuda::sweep
