// Shows a source file with line numbers and colours.
#pragma once

#include <string>
#include <vector>

#include "render/pages/view.hpp"

namespace gauntlet::render {

// Lines to highlight, counted from 1. They get the CSS class `marked`.
struct MarkedLines {
  int first = 0;
  int last = 0;
  std::string css_class;  // a further class, if wanted
  std::string anchor;     // the id of the first line, if wanted
};

// Returns the values for the template "code".
View code_view(const SourceFile& file, const std::vector<MarkedLines>& marked = {});

}  // namespace gauntlet::render
