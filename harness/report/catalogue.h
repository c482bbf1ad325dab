#pragma once

#include "model/case.h"
#include "report/document.h"

namespace fcuda {

// The manual's page of every case and pitfall.
Document describe_catalogue(const std::vector<Case>& cases);

}  // namespace fcuda
