// The files in ci/templates, from which courses and bundles are made.
#pragma once

#include <map>
#include <string>

#include "support/file.hpp"

namespace gauntlet::course_ci {

fs::path templates_folder();

// Copies the template folder `name` into `out`, with each @KEY@ replaced by its value. A file that
// is there already stays as it is, since the teacher may have edited it.
void write_template(const std::string& name, const fs::path& out,
                    const std::map<std::string, std::string>& values = {});

// The same for the composite GitHub Action, into a repository.
void write_github_action(const fs::path& repository);

}  // namespace gauntlet::course_ci
