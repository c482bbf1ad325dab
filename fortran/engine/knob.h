#pragma once
#include <cstddef>
#include <cstdlib>
namespace fcuda::engine {
struct Knobs { long threads=12, ring=16<<20, piece=256<<10, min_piece=32<<10, batch=4<<20, batch_div=8, min_batch=128<<10, nt_up=0, nt_down=1, avx512=0, prefetch=0, ahead=0, direct=64<<10, per_thread=128<<10, spin_us=100, wake=2, streams=1, eager=2, chunk=4<<20, zero_copy=256<<10, caller_copies=1, max_threads=16; };
inline Knobs knobs;
}
