#pragma once

#include <cstdint>
#include <memory>

#include "resources.h"

// A Fortran handle holds the number of one name for a resource. Numbers are never used twice, so a stale
// handle finds nothing. A resource lives until it is freed, or until its last name is dropped.
namespace fcuda::engine {

using Handle = std::int64_t;

void adopt(Handle& handle, std::shared_ptr<Resource> resource);
// Drops the handle's name, and gives it a new one for the other's resource.
void share(Handle& handle, Handle other);
// For a handle that Fortran finalizes.
void drop(const Handle& handle);
// Frees the resource under all its names.
void release(Handle handle);

// Null if the handle was never set, or is freed.
std::shared_ptr<Resource> find_resource(Handle handle);
[[noreturn]] void throw_missing(Handle handle, const char* kind);

template <class Kind>
std::shared_ptr<Kind> lookup(Handle handle) {
  auto resource =
      std::static_pointer_cast<Kind>(find_resource(handle));  // Fortran's types keep the kinds apart
  if (!resource) throw_missing(handle, Kind::kind);
  return resource;
}

}  // namespace fcuda::engine
