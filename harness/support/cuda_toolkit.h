#pragma once

#include <string>

#include "support/text.h"

namespace fcuda {

// The folders that nvcc itself passes on after `option`, which is -I, -isystem or -L.
Words nvcc_folders(const std::string& nvcc, const std::string& option);

}  // namespace fcuda
