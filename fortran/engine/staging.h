#pragma once

#include <cstddef>

namespace fcuda::engine {

// Host memory that transfers pass through, borrowed for the life of this object.
// Past the limit of 128 MiB it is not pinned, which is slower but just as right.
class Staging {
 public:
  enum class Kind { pocket, ring };
  static constexpr std::size_t pocket_bytes = std::size_t{512} << 10;
  static constexpr std::size_t ring_bytes = std::size_t{30} << 20;

  explicit Staging(Kind kind);
  Staging(const Staging&) = delete;
  Staging& operator=(const Staging&) = delete;
  ~Staging();

  [[nodiscard]] char* data() const { return block_.data; }
  [[nodiscard]] bool is_pinned() const { return pinned_; }
  // Where the next transfer starts in a ring. It outlasts the loan.
  [[nodiscard]] std::size_t& position() { return block_.position; }
  // The ring's next stretch of so many bytes.
  char* next(std::size_t bytes);

  struct Block {
    char* data = nullptr;
    std::size_t position = 0;
  };

 private:
  Kind kind_;
  Block block_;
  bool pinned_ = true;
};

}  // namespace fcuda::engine
