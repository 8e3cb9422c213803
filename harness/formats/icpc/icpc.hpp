// The ICPC problem package format: legacy, 2023-07-draft and 2025-09.
#pragma once

#include <string>
#include <string_view>

#include "model/problem.hpp"

namespace gauntlet::formats {

// The format gives all languages the same time. This keyword brings Gauntlet's factors back.
inline constexpr const char* kTimeFactorsKeyword = "language-time-factors";

bool is_icpc_package(const fs::path& folder);
// Programs that hold constants or links are copied to a new folder in `scratch`.
Problem load_icpc(const fs::path& folder, const fs::path& scratch);

// Whether the glob, which may hold * and {a,b}, matches the path or a folder above it.
bool matches_glob(std::string_view glob, std::string_view path);
// The name that submissions.yaml knows a case by: "secret/small/01".
std::string icpc_case_name(const Problem& problem, const CaseSpec& spec);

}  // namespace gauntlet::formats
