// One writer for each format, and what they share. Each fills an empty folder.
#pragma once

#include <string>
#include <vector>

#include "formats/export.hpp"

namespace gauntlet::formats {

struct ExportJob {
  const Suite& suite;
  fs::path folder;
  ExportLosses& losses;

  const Problem& problem() const { return suite.problem; }
  void lose(const std::string& what) const;
  void write(const fs::path& name, std::string_view text) const { write_file(folder / name, text); }
};

void write_icpc(const ExportJob& job, bool legacy);
void write_icpc_data(const ExportJob& job, bool legacy);
void write_icpc_statements(const ExportJob& job, bool legacy);
void write_flat(const ExportJob& job);
// For a problem that has no gauntlet.yaml yet.
void write_gauntlet(const ExportJob& job);
// For one that has: its own files, and the programs that lie outside its folder.
void copy_gauntlet(const Problem& problem, const fs::path& folder);

// Copies a program into `folder` under a name not yet taken, as a folder if it has several files.
fs::path copy_program(const fs::path& program, const fs::path& folder);

// A name that the ICPC format allows.
std::string portable_name(std::string_view name);
// Whether all the marks hang on every case passing, as in an ICPC pass-fail problem.
bool is_pass_fail(const Problem& problem);
// The group's scoring in its simplest form: without a checker, `min` is `pass-fail`.
Scoring plain_scoring(const Problem& problem, const Group& group);
// Whether the default output validator can do without compare.py.
bool fits_default_validator(const Comparison& rules);

// A YAML list on one line.
std::string yaml_list(const std::vector<std::string>& words);

}  // namespace gauntlet::formats
