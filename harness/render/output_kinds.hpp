// How to recognise each kind of file that is rendered from a report, so that a later run may
// replace it. The tests must also accept what earlier releases wrote.
#pragma once

#include "support/output.hpp"

namespace gauntlet::render {

// The YAML of any command's --report.
OutputKind report_output();
OutputKind junit_output();
// The overview or a feedback page.
OutputKind page_output();
OutputKind gradebook_output();
// Whether the file is one of the above, the Markdown, or the text for a terminal.
bool is_rendering(const fs::path& file);

}  // namespace gauntlet::render
