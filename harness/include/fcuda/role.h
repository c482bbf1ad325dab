#pragma once

namespace fcuda {

// What one way of doing the work stands for in its table.
enum class Role {
  usual,        // what most programs do
  rival,        // another baseline that leaves the user's arrays as they are
  limit,        // what the hardware can do
  cpu,          // the same work without the GPU
  alternative,  // priced against the baselines
  resident,     // an alternative that leaves out the transfers, so the limit does not hold for it
  subject,      // the alternative that the table is about
};

constexpr bool is_baseline(Role role) { return role < Role::alternative; }
constexpr bool is_bound_by_limit(Role role) { return role != Role::cpu && role != Role::resident; }

}  // namespace fcuda
