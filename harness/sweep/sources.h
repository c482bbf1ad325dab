#pragma once

#include <map>

#include "sweep/signature.h"

// C calls fortran_N, which passes everything on to c_N. One of the two calls has the signature under test,
// and the other passes everything by reference. Only C makes and checks values.
namespace fcuda::sweep {

using Numbered = std::map<std::size_t, Signature>;

std::string fortran_source(const Numbered& signatures);

// A program that tries each in a process of its own, and prints "N pass", "N wrong WHAT" or "N crash HOW".
// It exits with 1 unless all pass.
std::string c_source(const Numbered& signatures);

}  // namespace fcuda::sweep
