// Reads where a case's input and its expected values come from.
#pragma once

#include "formats/native/key_reader.hpp"

namespace gauntlet::formats {

// The file under `input` or `answer`. Other graders take the data itself under those keys, so the
// error for a missing file points to `inline_key`.
Content read_case_file(const Setting& file, const KeyReader& keys, const char* inline_key);

// Reads `answer`, and notes in the case's origin what is left for the reference to supply. The
// case's rules must have been read.
void read_expected(const Setting& map, const KeyReader& keys, bool has_reference, Case& test);

}  // namespace gauntlet::formats
