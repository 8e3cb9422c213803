// The parts of `gauntlet bundle` that `gauntlet new course` uses too, since it ends with a bundle.
#pragma once

#include <optional>
#include <string>

#include "cli/shared_options.hpp"

namespace gauntlet::cli {

struct BundleArguments {
  std::string assignment;
  std::string service;
  std::string out;
  std::optional<double> minutes;
  fs::path teachers_tools;  // if set, the teacher's own job finds its copy of Gauntlet there
  SharedOptions shared;
};

void declare_bundle_options(CommandLine& command, BundleArguments& arguments);
ExitCode run_bundle(const BundleArguments& arguments);

}  // namespace gauntlet::cli
