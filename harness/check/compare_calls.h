#pragma once

#include "check/compare_data.h"

namespace fcuda::check {

std::vector<Mismatch> compare_procedures(const Declaration& fortran, const Declaration& c,
                                         const MeetStructures& meet);

}  // namespace fcuda::check
