#pragma once

#include <filesystem>
#include <string>
#include <string_view>

namespace fcuda {

namespace fs = std::filesystem;

// Refuses files above 256 MiB.
std::string read_file(const fs::path& path);

// Either replaces the whole file or leaves the old one as it was.
void write_file(const fs::path& path, std::string_view content);

// Fails now if write_file would, so that a long run is not lost at its end.
void require_writable(const fs::path& path);

void make_empty_directory(const fs::path& path);

}  // namespace fcuda
