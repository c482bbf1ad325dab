#include "short_upload.h"

#include <atomic>
#include <cstring>

#include "arrival.h"
#include "failure.h"
#include "flow.h"
#include "tuning.h"

// The driver sends a short upload among the kernels' commands. That is quickest, unless processes share the
// GPU: it then waits for its process's turn, and the kernel after it for the next. A copy of two rows goes to
// the copy engine, which takes no turns, and costs about 1 us more. So that way is taken for a while after a
// long wait.
namespace fcuda::engine {
namespace {

constexpr std::size_t most_bytes_among_commands = 24 * KiB;
constexpr int copies_after_long_wait = 64;

std::atomic<int> copies_in_two_rows = 0;

}  // namespace

void upload_pocket(const Staging& pocket, char* device, std::size_t bytes, cudaStream_t stream) {
  const bool has_choice = bytes <= most_bytes_among_commands && bytes % 2 == 0;
  const bool in_two_rows = has_choice && copies_in_two_rows > 0;
  if (in_two_rows) {
    --copies_in_two_rows;
    // With no gap between the rows, the driver would make one of them.
    std::memcpy(pocket.data() + most_bytes_among_commands, pocket.data() + bytes / 2, bytes / 2);
    check(cudaMemcpy2DAsync(device, bytes / 2, pocket.data(), most_bytes_among_commands, bytes / 2, 2,
                            cudaMemcpyHostToDevice, stream));
  } else {
    queue_copy(Direction::upload, pocket.data(), device, bytes, stream);
  }
  const bool was_quick = Arrival(pocket, stream, bytes).wait();
  if (has_choice && !in_two_rows && !was_quick) copies_in_two_rows = copies_after_long_wait;
}

}  // namespace fcuda::engine
