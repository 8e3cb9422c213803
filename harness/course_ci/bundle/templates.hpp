// Copies the files in ci/templates, from which courses and bundles are made.
#pragma once

#include <map>
#include <string>

#include "support/file.hpp"

namespace gauntlet::course_ci {

fs::path templates_folder();

// Copies the template folder `name` into `out`, with each @KEY@ replaced by its value. A file that
// is there already stays as it is, since the teacher may have edited it. A template with a
// GitHub workflow also gets the composite action that the workflow uses.
void write_template(const std::string& name, const fs::path& out,
                    const std::map<std::string, std::string>& values = {});

}  // namespace gauntlet::course_ci
