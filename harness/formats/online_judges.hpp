// The test data of Hydro, Luogu, QDUOJ and HUSTOJ. Without settings, theirs is a plain folder.
#pragma once

#include <string>
#include <string_view>

#include "model/problem.hpp"

namespace gauntlet::formats {

// config.yaml, beside the cases or in testdata/.
bool is_hydro_problem(const fs::path& folder);
Problem load_hydro(const fs::path& folder);

// config.yml, whose keys are the names of cases, or checker.cpp in testlib's convention.
bool is_luogu_problem(const fs::path& folder);
Problem load_luogu(const fs::path& folder);

// An exported problem.json, or the `info` file of downloaded cases.
bool is_qduoj_problem(const fs::path& folder);
Problem load_qduoj(const fs::path& folder, const fs::path& scratch);

bool is_fps_file(const fs::path& file);
// `number` counts from 1, and may be left out where the file holds one problem.
Problem load_fps(const fs::path& file, const fs::path& scratch,
                 std::optional<std::int64_t> number = std::nullopt);

// Writes a program that a problem's settings hold, under the file ending that its language needs.
fs::path write_embedded_program(const fs::path& stem, const std::string& language,
                                std::string_view source);

}  // namespace gauntlet::formats
