#pragma once

namespace fcuda {

// What one way of doing the work stands for in its table.
enum class Role {
  usual,        // what most programs do
  rival,        // another baseline that leaves the user's arrays as they are
  limit,        // what the hardware can do
  cpu,          // the same work without the GPU
  alternative,  // priced against the baselines
  subject,      // the alternative that the table is about
};

constexpr bool is_baseline(Role role) { return role < Role::alternative; }

}  // namespace fcuda
